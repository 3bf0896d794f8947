# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: rsqrt
cases:
  - name: squares
    inputs: [{dtype: float32, shape: [3], data: [0.25, 1, 16]}]
    output: {data: [2, 1, 0.25]}
  - name: outside_the_domain
    inputs: [{dtype: float32, shape: [3], data: [-1, .inf, .nan]}]
    output: {data: [.nan, 0, .nan]}
  # x is 0, 1/4, 1, 2 and 16, so the results are infinite, 2, 1, 0.707 and 1/4: in 64ths, 128, 64, 45.25 and 16.
  - name: zero_gives_the_greatest_output
    inputs: [{dtype: int8, shape: [5], data: [-128, -127, -124, -120, -64], scale: 0.25, zero_point: -128}]
    output: {data: [127, 28, -36, -55, -84], scale: 0.015625, zero_point: -100}
