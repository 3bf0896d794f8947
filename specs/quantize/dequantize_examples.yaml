# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: dequantize
cases:
  # 0.5 · (-128 - 127), 0.5 · (0 - 127) and 0: the differences need nine bits.
  - name: zero_point_at_the_end
    inputs: [{dtype: int8, shape: [3], data: [-128, 0, 127], scale: 0.5, zero_point: 127}]
    output: {dtype: float32, data: [-127.5, -63.5, 0]}
  # 0.25 · (255 - 5) and 0.25 · (0 - 5).
  - name: uint8_has_no_sign
    inputs: [{dtype: uint8, shape: [2], data: [255, 0], scale: 0.25, zero_point: 5}]
    output: {dtype: float32, data: [62.5, -1.25]}
