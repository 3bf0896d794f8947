op: reduce_max
cases:
  - name: extreme_of_a_row_with_nan
    attrs: {axes: [1]}
    inputs: [{dtype: float32, shape: [2, 5], data: [[9, -9, .nan, 1, 2], [1, 2, 3, 4, 5]]}]
