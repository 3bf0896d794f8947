op: add
cases: [{name: int32, attrs: {activation: relu6}, inputs: [&x {dtype: int32, shape: [], data: [2]}, *x]}]
