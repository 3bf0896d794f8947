op: conv
cases:
  - name: shows
    inputs:
      - {dtype: float32, shape: [2, 3, 3, 2]}
      - {dtype: float32, shape: [4, 3, 3, 2]}
      - {dtype: float32, shape: [4]}
  - name: clean
    inputs:
      - {dtype: float32, shape: [2, 4, 3, 2]}
      - {dtype: float32, shape: [4, 3, 3, 2]}
      - {dtype: float32, shape: [4]}
