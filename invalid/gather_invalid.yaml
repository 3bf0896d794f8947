# Indices that are not there.
op: gather
cases:
  - name: index_is_the_length
    attrs: {axis: 1}
    inputs: [{dtype: float32, shape: [2, 3]}, {dtype: int32, shape: [2], data: [0, 3]}]
    output: reject
  - name: index_is_far
    inputs: [{dtype: float32, shape: [2, 3]}, {dtype: int32, shape: [1], data: [1000000]}]
    output: reject
  - name: index_is_too_negative
    attrs: {axis: 1}
    inputs: [{dtype: float32, shape: [2, 3]}, {dtype: int32, shape: [1], data: [-4]}]
    output: reject
  - name: wide_index_wraps
    inputs: [{dtype: float32, shape: [2, 3]}, {dtype: int64, shape: [1], data: [4294967296]}]
    output: reject
  - name: axis_is_the_rank
    attrs: {axis: 2}
    inputs: [{dtype: float32, shape: [2, 3]}, {dtype: int32, shape: [1], data: [0]}]
    output: reject
