# Indices that are not there.
op: gather_elements
cases:
  - name: index_is_the_length
    attrs: {axis: 1}
    inputs: [{dtype: float32, shape: [2, 3]}, {dtype: int32, shape: [2, 1], data: [0, 3]}]
    output: reject
  - name: index_is_too_negative
    attrs: {axis: 1}
    inputs: [{dtype: float32, shape: [2, 3]}, {dtype: int32, shape: [2, 1], data: [0, -4]}]
    output: reject
  - name: ranks_differ
    inputs: [{dtype: float32, shape: [2, 3]}, {dtype: int32, shape: [1], data: [0]}]
    output: reject
