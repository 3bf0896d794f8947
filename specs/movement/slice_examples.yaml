# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: slice
cases:
  - name: a_size_is_no_end
    attrs: {begin: [0, 1], sizes: [2, 2]}
    inputs:
      - {dtype: float32, shape: [2, 3], data: [[1, 2, 3], [4, 5, 6]]}
    output: {data: [[2, 3], [5, 6]]}
  - name: minus_one_takes_the_rest
    attrs: {begin: [1, 1], sizes: [1, -1]}
    inputs:
      - {dtype: float32, shape: [2, 3], data: [[1, 2, 3], [4, 5, 6]]}
    output: {shape: [1, 2], data: [5, 6]}
