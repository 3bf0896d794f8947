# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: split
cases:
  - name: last_axis
    inputs: [{dtype: int8, shape: [2, 4], data: [[1, 2, 3, 4], [5, 6, 7, 8]], scale: 0.5, zero_point: 1}]
    outputs:
      - {data: [[1, 2], [5, 6]]}
      - {data: [[3, 4], [7, 8]]}
  - name: middle_axis
    attrs: {axis: 1, num_splits: 3}
    inputs: [{dtype: float32, shape: [2, 3, 1], data: [1, 2, 3, 4, 5, 6]}]
    outputs:
      - {data: [1, 4]}
      - {data: [2, 5]}
      - {data: [3, 6]}
