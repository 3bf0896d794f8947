# Keys and values that do not fit the queries.
op: attention
cases:
  - name: features_differ
    inputs:
      - {dtype: float32, shape: [1, 4, 2, 8]}
      - {dtype: float32, shape: [1, 4, 3, 4]}
      - {dtype: float32, shape: [1, 4, 3, 8]}
    output: reject
  - name: keys_and_values_differ
    inputs:
      - {dtype: float32, shape: [1, 4, 2, 8]}
      - {dtype: float32, shape: [1, 4, 3, 8]}
      - {dtype: float32, shape: [1, 4, 2, 8]}
    output: reject
  - name: heads_do_not_divide
    inputs:
      - {dtype: float32, shape: [1, 4, 2, 8]}
      - {dtype: float32, shape: [1, 3, 3, 8]}
      - {dtype: float32, shape: [1, 3, 3, 8]}
    output: reject
