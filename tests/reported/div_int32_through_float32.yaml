op: div
cases:
  - name: shows
    inputs:
      - {dtype: int32, shape: [4], data: [777777777, 1111111111, 1900000000, -1999999999]}
      - {dtype: int32, shape: [4], data: [11, 11, 11, 11]}
  - name: clean
    inputs:
      - {dtype: int32, shape: [4], data: [777777, 1111111, 1900000, -1999999]}
      - {dtype: int32, shape: [4], data: [11, 11, 11, 11]}
