# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: floor_mod
cases:
  - name: sign_of_the_divisor
    inputs:
      - {dtype: int32, shape: [5], data: [7, -7, 7, -7, -6]}
      - {dtype: int32, shape: [5], data: [3, 3, -3, -3, 3]}
    output: {data: [1, 2, -2, -1, 0]}
  - name: floats
    inputs:
      - {dtype: float32, shape: [3], data: [7.5, -0.5, 5]}
      - {dtype: float32, shape: [3], data: [2, 4, -3]}
    output: {data: [1.5, 3.5, -1]}
  - name: divisors_of_one
    inputs:
      - {dtype: int64, shape: [4], data: [7, -7, 7, -7]}
      - {dtype: int64, shape: [4], data: [1, 1, -1, -1]}
    output: {data: [0, 0, 0, 0]}
