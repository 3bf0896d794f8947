# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: add_n
cases:
  - name: floats
    inputs:
      - {dtype: float32, shape: [2], data: [1, 2]}
      - {dtype: float32, shape: [2], data: [10, 20]}
      - {dtype: float32, shape: [2], data: [0.5, -22]}
    output: {data: [11.5, 0]}
  # 50 + 50 - 60 and 50 + 50 + 50.
  - name: only_the_sum_saturates
    inputs:
      - {dtype: int8, shape: [2], data: [100, 100], scale: 0.5}
      - {dtype: int8, shape: [2], data: [100, 100], scale: 0.5}
      - {dtype: int8, shape: [2], data: [-120, 100], scale: 0.5}
    output: {data: [43, 127], scale: 1, zero_point: 3}
