# Rows that are not there.
op: embedding_lookup
cases:
  - name: index_is_the_length
    inputs: [{dtype: int32, shape: [1], data: [2]}, {dtype: float32, shape: [2, 3]}]
    output: reject
  - name: index_is_negative
    inputs: [{dtype: int32, shape: [1], data: [-3]}, {dtype: float32, shape: [2, 3]}]
    output: reject
