# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: gather
cases:
  - name: rows_repeat
    inputs:
      - {dtype: int8, shape: [3, 2], data: [[1, 2], [3, 4], [5, 6]], scale: 0.5}
      - {dtype: int32, shape: [3], data: [2, 0, 2]}
    output: {data: [[5, 6], [1, 2], [5, 6]]}
  - name: a_scalar_index_drops_the_axis
    attrs: {axis: 1}
    inputs:
      - {dtype: float32, shape: [2, 3], data: [[1, 2, 3], [4, 5, 6]]}
      - {dtype: int32, shape: [], data: 1}
    output: {shape: [2], data: [2, 5]}
  - name: each_batch_has_its_indices
    attrs: {axis: 1, batch_dims: 1}
    inputs:
      - {dtype: float32, shape: [2, 3], data: [[1, 2, 3], [4, 5, 6]]}
      - {dtype: int32, shape: [2, 2], data: [[2, 0], [1, 1]]}
    output: {data: [[3, 1], [5, 5]]}
