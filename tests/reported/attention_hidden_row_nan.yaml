op: attention
cases:
  - name: shows
    inputs:
      - {dtype: float32, shape: [1, 1, 2, 4]}
      - {dtype: float32, shape: [1, 1, 2, 4]}
      - {dtype: float32, shape: [1, 1, 2, 4]}
      - {dtype: bool, shape: [1, 1, 2, 2], data: [true, true, false, false]}
  - name: clean
    inputs:
      - {dtype: float32, shape: [1, 1, 2, 4]}
      - {dtype: float32, shape: [1, 1, 2, 4]}
      - {dtype: float32, shape: [1, 1, 2, 4]}
      - {dtype: bool, shape: [1, 1, 2, 2], data: [true, true, true, false]}
