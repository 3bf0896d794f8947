op: conv
cases:
  - name: shows
    attrs: {stride: 2}
    inputs:
      - {dtype: float32, shape: [1, 5, 6, 3]}
      - {dtype: float32, shape: [2, 1, 1, 3]}
  - name: clean
    attrs: {stride: 1}
    inputs:
      - {dtype: float32, shape: [1, 5, 6, 3]}
      - {dtype: float32, shape: [2, 1, 1, 3]}
