op: conv
cases:
  - name: shows
    inputs:
      - {dtype: float32, shape: [1, 4, 4, 2]}
      - {dtype: float32, shape: [3, 2, 2, 2]}
      - {dtype: float32, shape: [3]}
  - name: clean
    inputs:
      - {dtype: float32, shape: [1, 4, 4, 2]}
      - {dtype: float32, shape: [3, 2, 2, 2]}
