# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: matmul_integer
cases:
  - name: zero_points  # [195, -2] times the columns [1, 3] and [-8, -6]
    inputs:
      - {dtype: uint8, shape: [1, 2], data: [200, 3]}
      - {dtype: uint8, shape: [2, 2], data: [1, 2, 3, 4]}
      - {dtype: uint8, shape: [], data: [5]}
      - {dtype: uint8, shape: [2], data: [0, 10]}
    output: {data: [189, -1548]}
