# A scalar has no axis to work along.
op: [mean, sum, reduce_max, reverse, squeeze]
cases:
  - {name: first_axis, attrs: {axes: [0]}, inputs: [{dtype: float32, shape: []}], output: reject}
  - {name: second_axis, attrs: {axes: [1]}, inputs: [{dtype: float32, shape: []}], output: reject}
