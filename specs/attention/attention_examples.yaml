# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: attention
cases:
  - name: causal_average  # equal scores; the first query sees one key
    attrs: {causal: true}
    inputs:
      - {dtype: float32, shape: [1, 1, 2, 1], data: [0, 0]}
      - {dtype: float32, shape: [1, 1, 2, 1], data: [1, 2]}
      - {dtype: float32, shape: [1, 1, 2, 1], data: [2, 6]}
    output: {data: [2, 4]}
  - name: one_key_for_two_heads
    inputs:
      - {dtype: float32, shape: [1, 2, 1, 1], data: [200, -200]}
      - {dtype: float32, shape: [1, 1, 2, 1], data: [1, 2]}
      - {dtype: float32, shape: [1, 1, 2, 1], data: [2, 6]}
    output: {data: [6, 2]}
  - name: masked
    inputs:
      - {dtype: float32, shape: [1, 1, 1, 1], data: [0]}
      - {dtype: float32, shape: [1, 1, 3, 1], data: [1, 2, 3]}
      - {dtype: float32, shape: [1, 1, 3, 1], data: [2, 6, 100]}
      - {dtype: bool, shape: [1, 3], data: [true, true, false]}
    output: {data: [4]}
