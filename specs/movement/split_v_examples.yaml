# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: split_v
cases:
  - name: the_rest_in_the_middle
    attrs: {sizes: [1, -1, 2]}
    inputs:
      - {dtype: int8, shape: [2, 6], data: [[1, 2, 3, 4, 5, 6], [7, 8, 9, 10, 11, 12]], scale: 0.5}
    outputs:
      - {data: [1, 7]}
      - {data: [[2, 3, 4], [8, 9, 10]]}
      - {data: [[5, 6], [11, 12]]}
  - name: first_axis
    attrs: {axis: 0, sizes: [2, 1]}
    inputs:
      - {dtype: float32, shape: [3, 1], data: [1, 2, 3]}
    outputs:
      - {data: [1, 2]}
      - {data: [3]}
