# Indices that are not there.
op: gather_nd
cases:
  - name: last_index_is_the_length
    inputs: [{dtype: float32, shape: [2, 3]}, {dtype: int32, shape: [1, 2], data: [0, 3]}]
    output: reject
  - name: first_index_is_the_length
    inputs: [{dtype: float32, shape: [2, 3]}, {dtype: int32, shape: [1, 2], data: [2, 0]}]
    output: reject
  - name: too_many_indices
    inputs: [{dtype: float32, shape: [2, 3]}, {dtype: int32, shape: [1, 3], data: [0, 0, 0]}]
    output: reject
