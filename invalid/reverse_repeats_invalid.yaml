# An axis that is named twice, also once from each end.
op: reverse
cases:
  - {name: same_number, attrs: {axes: [0, 0]}, inputs: [{dtype: float32, shape: [2, 3]}], output: reject}
  - {name: from_each_end, attrs: {axes: [1, -1]}, inputs: [{dtype: float32, shape: [2, 3]}], output: reject}
