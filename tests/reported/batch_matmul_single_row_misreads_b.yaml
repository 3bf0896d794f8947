op: batch_matmul
cases:
  - name: shows
    inputs:
      - {dtype: int8, shape: [1, 6], scale: 0.05}
      - {dtype: int8, shape: [6, 4], scale: 0.02}
    output: {scale: 0.3}
  - name: clean
    inputs:
      - {dtype: int8, shape: [2, 6], scale: 0.05}
      - {dtype: int8, shape: [6, 4], scale: 0.02}
    output: {scale: 0.3}
