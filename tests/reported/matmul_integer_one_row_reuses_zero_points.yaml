op: matmul_integer
cases:
  - name: shows
    inputs:
      - {dtype: uint8, shape: [1, 10]}
      - {dtype: int8, shape: [10, 256]}
      - {dtype: uint8, shape: [], data: 3}
      - {dtype: int8, shape: [256]}
  - name: clean
    inputs:
      - {dtype: uint8, shape: [2, 10]}
      - {dtype: int8, shape: [10, 256]}
      - {dtype: uint8, shape: [], data: 3}
      - {dtype: int8, shape: [256]}
