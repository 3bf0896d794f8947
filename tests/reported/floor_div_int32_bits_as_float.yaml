op: floor_div
cases:
  - name: shows
    inputs:
      - {dtype: int32, shape: [2], data: [7, 100]}
      - {dtype: int32, shape: [2], data: [2, 7]}
  - name: clean
    inputs:
      - {dtype: int16, shape: [2], data: [7, 100]}
      - {dtype: int16, shape: [2], data: [2, 7]}
