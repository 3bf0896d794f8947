op: maximum
cases:
  - name: shows
    inputs:
      - {dtype: int32, shape: [3], data: [-2147483648, -7, 3]}
      - {dtype: int32, shape: [3], data: [-5, -4, 1]}
  - name: clean
    inputs:
      - {dtype: int32, shape: [3], data: [-2147483647, -7, 3]}
      - {dtype: int32, shape: [3], data: [-5, -4, 1]}
