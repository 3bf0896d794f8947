# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: cached_attention
cases:
  - name: sees_its_past
    attrs: {causal: true}
    inputs:
      - {dtype: float32, shape: [1, 1, 1, 1], data: [0]}
      - {dtype: float32, shape: [1, 1, 1, 1], data: [2]}
      - {dtype: float32, shape: [1, 1, 1, 1], data: [6]}
      - {dtype: float32, shape: [1, 1, 1, 1], data: [1]}
      - {dtype: float32, shape: [1, 1, 1, 1], data: [2]}
    outputs: [{data: [4]}, {data: [1, 2]}, {data: [2, 6]}]
