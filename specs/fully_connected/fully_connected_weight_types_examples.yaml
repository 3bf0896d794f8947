# Outputs worked out from the definition, for uint8 and int4 weights and for float inputs with integer weights.
# After: a fault that the reference and every kernel share.
op: fully_connected
cases:
  # Less their zero points, x is (100, -100) and the weights (55, -200). 25,500 / 256 is 99.6, plus 3.
  - name: uint8_zero_points
    inputs:
      - {dtype: uint8, shape: [1, 2], data: [228, 28], scale: 1, zero_point: 128}
      - {dtype: uint8, shape: [1, 2], data: [255, 0], scale: 1, zero_point: 200}
      - {dtype: int32, shape: [1], data: [0]}
    output: {dtype: uint8, shape: [1, 1], data: [103], scale: 256, zero_point: 3}
  # -8 + 7 · 2 - 10 and 1 - 2 · 2 + 3 · 10. Packed, the second row starts in the middle of a byte.
  - name: int4_rows_of_odd_length
    inputs:
      - {dtype: int8, shape: [1, 3], data: [1, 2, 10], scale: 1}
      - {dtype: int4, shape: [2, 3], data: [[-8, 7, -1], [1, -2, 3]], scale: 1}
    output: {dtype: int8, shape: [1, 2], data: [-4, 27], scale: 1}
  # Under any quantizer, a row's largest value is exact and a thousandth of it becomes 0: 1000 / 2, and -1 · 10 / 2.
  - name: each_row_has_its_own_scale
    follow_profile: true
    inputs:
      - {dtype: float32, shape: [2, 2], data: [[1000, 1], [-0.001, -1]]}
      - {dtype: int8, shape: [1, 2], data: [1, 10], scale: 0.5}
      - {dtype: float32, shape: [1], data: [0]}
    output: {shape: [2, 1], data: [500, -5]}
  # Zeros have no range, and leave the bias.
  - name: a_row_of_zeros
    attrs: {asymmetric_input: true}
    inputs:
      - {dtype: float32, shape: [2, 2], data: [[0, 0], [0, 0]]}
      - {dtype: int8, shape: [1, 2], data: [1, 10], scale: 0.5}
      - {dtype: float32, shape: [1], data: [1.5]}
    output: {shape: [2, 1], data: [1.5, 1.5]}
  # The range -128 to 127 has a step of 1. The blocks' sums are -128 + 2 · 127 and 3 · 4 - 8 · 1, so 126/2 + 4 · 3 + 1.
  - name: scales_for_blocks
    inputs:
      - {dtype: float32, shape: [1, 4], data: [-128, 127, 4, 1]}
      - {dtype: int4, shape: [1, 4], data: [1, 2, 3, -8], scale: [0.5, 3], quantized_axis: 1, block_size: 2}
      - {dtype: float32, shape: [1], data: [1]}
    output: {data: [76]}
  # Each channel states its own: 2^30 · 2^(0 - 31) is 1/2, and 3 · 2^29 · 2^(1 - 31) is 3/2. Both sums are 14.
  - name: stated_multipliers
    attrs: {quantized_multiplier: [1073741824, 1610612736], shift: [0, 1]}
    inputs:
      - {dtype: int8, shape: [1, 2], data: [2, 4], scale: 1}
      - {dtype: int8, shape: [2, 2], data: [1, 3, 3, 2], scale: [0.5, 1.5]}
    output: {scale: 1, data: [7, 21]}
