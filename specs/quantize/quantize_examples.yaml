# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: quantize
cases:
  # x / 0.5 is 0.5, -0.5, 1.5, 2.5, -2.5 and 0.4; rounded away from zero, then 3 is added.
  - name: ties_go_away_from_zero
    follow_profile: true
    inputs: [{dtype: float32, shape: [6], data: [0.25, -0.25, 0.75, 1.25, -1.25, 0.2]}]
    output: {dtype: int8, data: [4, 2, 5, 6, 0, 3], scale: 0.5, zero_point: 3}
  # 128 ± 1000 is outside uint8.
  - name: saturates
    inputs: [{dtype: float32, shape: [3], data: [1000, -1000, 127]}]
    output: {dtype: uint8, data: [255, 0, 255], scale: 1, zero_point: 128}
  # The same real values with the zero point 128 higher.
  - name: int8_to_uint8
    inputs: [{dtype: int8, shape: [3], data: [-128, 0, 127], scale: 0.1, zero_point: -5}]
    output: {dtype: uint8, data: [0, 128, 255], scale: 0.1, zero_point: 123}
  # 25600 / 256 = 100, -512 / 256 = -2 and 32512 / 256 = 127; then 10 is added, and 137 saturates.
  - name: int16_to_int8
    inputs: [{dtype: int16, shape: [3], data: [25600, -512, 32512], scale: 0.00390625}]
    output: {dtype: int8, data: [110, 8, 127], scale: 1, zero_point: 10}
