# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: matmul_nbits
cases:
  - name: two_blocks  # (15 - 8) · 0.5 + 2 · (3 - 8) · 4
    attrs: {block_size: 16}
    inputs:
      - {dtype: float32, shape: [17], data: [1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2]}
      - {dtype: uint8, shape: [1, 17], data: [15, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3]}
      - {dtype: float32, shape: [1, 2], data: [0.5, 4]}
    output: {data: [-36.5]}
