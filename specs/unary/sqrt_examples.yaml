# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: sqrt
cases:
  - name: squares
    inputs: [{dtype: float32, shape: [4], data: [0, 0.25, 9, 16777216]}]
    output: {data: [0, 0.5, 3, 4096]}
  - name: outside_the_domain
    inputs: [{dtype: float32, shape: [3], data: [-1, .inf, .nan]}]
    output: {data: [.nan, .inf, .nan]}
  # The roots of 0, 8, 9 and 99 are 0, 2.83, 3 and 9.95.
  - name: quantized_results_are_truncated
    follow_profile: true
    inputs: [{dtype: int8, shape: [4], data: [-100, -92, -91, -1], scale: 1, zero_point: -100}]
    output: {data: [5, 7, 8, 14], scale: 1, zero_point: 5}
