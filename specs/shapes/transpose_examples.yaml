# Outputs worked out from the definition. After: the inverse order.
op: transpose
cases:
  - name: rows_become_columns
    attrs: {perm: [1, 0]}
    inputs: [{dtype: int8, shape: [2, 3], data: [[1, 2, 3], [4, 5, 6]], scale: 0.5}]
    output: {shape: [3, 2], data: [[1, 4], [2, 5], [3, 6]]}
  - name: last_axis_comes_first  # the inverse gives 1 5 2 6 3 7 4 8
    attrs: {perm: [2, 0, 1]}
    inputs: [{dtype: float32, shape: [2, 2, 2], data: [1, 2, 3, 4, 5, 6, 7, 8]}]
    output: {shape: [2, 2, 2], data: [1, 3, 5, 7, 2, 4, 6, 8]}
