format: 2
include: ["*/tensorflow.yaml"]
deviations:
  - name: quantize_casts_before_clamping
    when:
      - {op: quantize, dtype: float32, output_dtype: [int8, uint8], unclamped: ">= 2^31"}
      - {op: quantize, dtype: float32, output_dtype: int32, unclamped: "> 2^31"}
      - {op: quantize, dtype: float32, has_nan: true}
    output: {arithmetic: quotient_cast_to_int32}
    reason: UniformQuantize casts to int32 before it clamps, so a value that does not fit can end at the wrong end.
    versions: 2.22.0
  - name: zero_point_wraps
    when:
      - {op: [dequantize, quantize], dtype: int32, zero_point: "!= 0", centred_input: ">= 2^31"}
      - {op: [conv, depthwise_conv, fully_connected], output_zero_point: "!= 0", unclamped: ">= 2^31"}
      - {op: quantize, dtype: [int8, int32], output_zero_point: "!= 0", unclamped: ">= 2^31"}
    output: {arithmetic: [input_through_float32, offset_in_32_bits]}
    reason: UniformDequantize and UniformRequantize subtract and add zero points in 32 bits, where they wrap.
    versions: 2.22.0
  - name: int32_passes_through_float32
    when:
      - {op: [dequantize, quantize], dtype: int32, greatest_input: ">= 2147483584"}
      - {op: [dequantize, quantize], dtype: int32, zero_point: [">= 8388608", "<= -8388608"]}
    output: {arithmetic: input_through_float32}
    reason: >
      A qint32 is read by way of float32. The last 64 values round up to 2^31 and come back as -2^31, and values past
      2^24 lose their low bits before the zero point is taken off.
    versions: 2.22.0
  - name: average_sum_overflows
    when:
      - {op: avg_pool, dtype: float32, centred_input: ">= 2^127"}
      - {op: avg_pool, dtype: [float16, bfloat16], kernel: "> 1"}
    output: {arithmetic: [sum_in_float32, sum_in_16_bits]}
    reason: The window is summed in its own type before it is divided, so a finite mean can come out infinite.
    versions: 2.22.0
  - name: average_3d_skips_the_least_float
    when: {op: avg_pool, dtype: float32, spatial_rank: 3, least_input: "<= -3.4028234e38"}
    output: {arithmetic: least_float_taken_for_padding}
    reason: The 3-D kernel marks padding with the least finite float32, and so leaves such an input out of its window.
    versions: 2.22.0
  - name: max_pool_3d_keeps_some_nan
    when: {op: max_pool, spatial_rank: 3, has_nan: true}
    output: {arithmetic: any_tap_beside_nan}
    reason: Unlike the 2-D kernel, the 3-D one gives NaN for some windows that hold one, or loses their values.
    versions: 2.22.0
  - name: pool_3d_pads_by_a_negative_amount
    when: {op: [max_pool, avg_pool, l2_pool], spatial_rank: 3, padded: true, pad_mode: clipped, shortfall: ">= 2"}
    output: {arithmetic: negative_same_padding}
    reason: >
      Where a stride passes the kernel, the formula for SAME can give less than no padding. The 3-D kernels do not stop
      it at 0, so the windows on that axis start inside the input.
    versions: 2.22.0
  - name: bilinear_turns_infinity_into_nan
    when: {op: resize_bilinear, dtype: float32, centred_input: ">= 2^126"}
    output: {arithmetic: blend_of_extreme_pixels}
    reason: It blends by a + (b - a) · t, which is NaN if a is infinite, and may overflow.
    versions: 2.22.0
