# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: scaled_matmul
cases:
  - name: both_factors  # 2 · [13, 16] + [1, -2]
    attrs: {transpose_a: true, alpha: 2, beta: 0.5}
    inputs:
      - {dtype: float32, shape: [2, 1], data: [1, 2]}
      - {dtype: float32, shape: [2, 2], data: [3, 4, 5, 6]}
      - {dtype: float32, shape: [2], data: [2, -4]}
    output: {data: [27, 30]}
