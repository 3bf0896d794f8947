op: attention
cases:
  - name: shows
    inputs:
      - {dtype: float32, shape: [1, 1, 2, 4]}
      - {dtype: float32, shape: [1, 1, 3, 4]}
      - {dtype: float32, shape: [1, 1, 3, 4]}
      - {dtype: bool, shape: [2, 3], data: [true, false, true, false, false, false]}
  - name: clean
    inputs:
      - {dtype: float32, shape: [1, 1, 2, 4]}
      - {dtype: float32, shape: [1, 1, 3, 4]}
      - {dtype: float32, shape: [1, 1, 3, 4]}
      - {dtype: bool, shape: [2, 3], data: [true, false, true, false, true, false]}
