op: matmul_nbits
cases:
  - name: shows
    attrs: {bits: 4, block_size: 32}
    inputs:
      - {dtype: float32, shape: [2, 48]}
      - {dtype: uint8, shape: [3, 48]}
      - {dtype: float32, shape: [3, 2]}
  - name: clean
    attrs: {bits: 4, block_size: 32}
    inputs:
      - {dtype: float32, shape: [2, 64]}
      - {dtype: uint8, shape: [3, 64]}
      - {dtype: float32, shape: [3, 2]}
