# A scalar has no axis to work along.
op: [cumsum, arg_max, axis_softmax, unpack, split]
cases:
  - {name: second_axis, attrs: {axis: 1}, inputs: [{dtype: float32, shape: []}], output: reject}
