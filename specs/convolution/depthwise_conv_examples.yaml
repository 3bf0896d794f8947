# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: depthwise_conv
cases:
  # Output channel c · 2 + m reads input channel c: 2 · 1, 2 · 10, 3 · 100 and 3 · 1000.
  - name: order_of_output_channels
    inputs:
      - {dtype: float32, shape: [1, 1, 1, 2], data: [2, 3]}
      - {dtype: float32, shape: [1, 1, 1, 4], data: [1, 10, 100, 1000]}
    output: {shape: [1, 1, 1, 4], data: [2, 20, 300, 3000]}
  # Less its zero point, x is (2, 50, 6), and the taps skip the middle: (2 · 3 - 6 · 2 + 16) / 2 = 5 steps above 4.
  - name: dilation_skips_values
    attrs: {dilation: [1, 2]}
    inputs:
      - {dtype: int8, shape: [1, 1, 3, 1], data: [0, 48, 4], scale: 0.5, zero_point: -2}
      - {dtype: int8, shape: [1, 1, 2, 1], data: [3, -2], scale: 1}
      - {dtype: int32, shape: [1], data: [16]}
    output: {dtype: int8, shape: [1, 1, 1, 1], data: [9], scale: 1, zero_point: 4}
  # 1000 · 100 + 28 = 100028 and -2000 · 100 + 28 = -199972, times 1/4; the second saturates.
  - name: int16_with_int64_bias
    inputs:
      - {dtype: int16, shape: [1, 1, 2, 1], data: [1000, -2000], scale: 0.5}
      - {dtype: int8, shape: [1, 1, 1, 1], data: [100], scale: 0.5}
      - {dtype: int64, shape: [1], data: [28]}
    output: {dtype: int16, shape: [1, 1, 2, 1], data: [25007, -32768], scale: 1}
  # 4 · 127 · 127 = 64516, times 2^-10. Two such products do not fit 16 bits once the input is made unsigned.
  - name: greatest_products_with_a_multiplier
    inputs:
      - {dtype: int8, shape: [1, 2, 2, 2], data: [127, 127, 127, 127, 127, 127, 127, 127], scale: 0.5}
      - dtype: int8
        shape: [1, 2, 2, 4]
        data: [127, 127, 127, 127, 127, 127, 127, 127, 127, 127, 127, 127, 127, 127, 127, 127]
        scale: 0.25
    output: {dtype: int8, shape: [1, 1, 1, 4], data: [63, 63, 63, 63], scale: 128}
