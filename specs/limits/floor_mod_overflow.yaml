# The least integer over -1, whose quotient does not fit although its remainder is 0. After: a division that traps.
op: floor_mod
cases:
  - name: least_int32_over_minus_one
    inputs:
      - {dtype: int32, shape: [2], data: [-2147483648, 7]}
      - {dtype: int32, shape: [2], data: [-1, -2]}
    output: {data: [0, -1]}
  - name: least_int64_over_minus_one
    inputs:
      - {dtype: int64, shape: [2], data: [-9223372036854775808, 7]}
      - {dtype: int64, shape: [2], data: [-1, -2]}
    output: {data: [0, -1]}
