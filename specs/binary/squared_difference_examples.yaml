# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: squared_difference
cases:
  - name: floats
    inputs:
      - {dtype: float32, shape: [3], data: [1, -2, 0.5]}
      - {dtype: float32, shape: [1], data: [2]}
    output: {data: [1, 16, 2.25]}
  # a is 1, 3 and 45, and b is 2. The squares 1, 1 and 1849 are 4, 4 and 7396 steps.
  - name: real_values_count
    inputs:
      - {dtype: int8, shape: [3], data: [12, 16, 100], scale: 0.5, zero_point: 10}
      - {dtype: int8, shape: [1], data: [-2], scale: 0.25, zero_point: -10}
    output: {data: [-124, -124, 127], scale: 0.25, zero_point: -128}
  # 65537² is 2^32 + 131073.
  - name: int32_wraps
    inputs:
      - {dtype: int32, shape: [2], data: [65537, -3]}
      - {dtype: int32, shape: [2], data: [0, 4]}
    output: {data: [131073, 49]}
