op: batch_matmul
cases:
  - name: shows
    attrs: {transpose_b: true}
    inputs:
      - {dtype: float32, shape: [64, 32]}
      - {dtype: float32, shape: [1, 32]}
  - name: clean
    inputs:
      - {dtype: float32, shape: [64, 32]}
      - {dtype: float32, shape: [32, 1]}
