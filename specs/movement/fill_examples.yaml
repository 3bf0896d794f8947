# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: fill
cases:
  - name: every_byte_of_the_value
    inputs:
      - {dtype: int32, shape: [], data: 16909060}
    output: {shape: [1, 3], data: [16909060, 16909060, 16909060]}
  - name: quantized
    inputs:
      - {dtype: int8, shape: [], data: -3, scale: 0.5, zero_point: 5}
    output: {shape: [2], data: [-3, -3]}
