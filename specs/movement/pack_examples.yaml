# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: pack
cases:
  - name: first_axis
    inputs:
      - {dtype: float32, shape: [2], data: [1, 2]}
      - {dtype: float32, shape: [2], data: [3, 4]}
    output: {data: [[1, 2], [3, 4]]}
  - name: last_axis_interleaves
    attrs: {axis: -1}
    inputs:
      - {dtype: int8, shape: [2], data: [1, 2], scale: 0.5}
      - {dtype: int8, shape: [2], data: [3, 4], scale: 0.5}
      - {dtype: int8, shape: [2], data: [5, 6], scale: 0.5}
    output: {shape: [2, 3], data: [[1, 3, 5], [2, 4, 6]]}
