# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: floor_div
cases:
  - name: integers_round_down
    inputs:
      - {dtype: int32, shape: [5], data: [7, -7, 7, -7, -6]}
      - {dtype: int32, shape: [5], data: [2, 2, -2, -2, 2]}
    output: {data: [3, -4, -4, 3, -3]}
  - name: floats
    inputs:
      - {dtype: float32, shape: [3], data: [7.5, -0.5, 6]}
      - {dtype: float32, shape: [3], data: [2, 4, -3]}
    output: {data: [3, -1, -2]}
