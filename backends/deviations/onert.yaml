format: 2
include: ["*/onert.yaml"]
deviations:
  - name: quantize_clamps_int8_as_uint8
    when:
      - {op: quantize, dtype: float32, output_dtype: int8, negative_output: true}
      - {op: quantize, dtype: float32, output_dtype: int8, unclamped: "> 127"}
    output: {arithmetic: clamp_as_uint8}
    reason: >
      Floats are always quantized by the uint8 kernel, which clamps to 0..255. In an int8 output, negative values
      become 0 and those past 127 wrap.
    versions: 0.1.0
  - name: quantize_casts_before_clamping
    when:
      - {op: quantize, dtype: float32, unclamped: ">= 2^31"}
      - {op: quantize, dtype: float32, has_nan: true}
    output: {arithmetic: quotient_cast_to_int32}
    reason: The quotient is cast to int32 before it is clamped, so one that does not fit ends at the wrong end.
    versions: 0.1.0
  - name: left_shift_wraps
    when:
      - {op: [mul, conv, depthwise_conv], dtype: [int8, uint8], shifted_accumulator: ">= 2^31"}
      - {op: quantize, dtype: [int8, uint8], shifted_accumulator: ">= 2^31"}
    output: {arithmetic: [wrapped_left_shift, emptied_left_shift]}
    reason: A multiplier of 1 or more shifts the accumulator left in 32 bits, where it wraps.
    versions: 0.1.0
  - name: sum_multiplier_reaches_one
    when: {op: [add, sub], dtype: [int8, uint8], multiplier: ">= 2^19"}
    output: {arithmetic: right_shift_only}
    reason: The sum is rescaled by a step that can only shift right, and nothing checks that its multiplier is below 1.
    versions: 0.1.0
  - name: sum_scale_overflows
    when: {op: [add, sub], dtype: [int8, uint8], output_scale: ">= 2^108"}
    output: {arithmetic: zero_sum_multiplier}
    reason: The output's scale times 2^20 overflows float32, so the multiplier is 0 and every output the zero point.
    versions: 0.1.0
  - name: conv_ignores_groups
    output_varies: true
    when:
      - {op: conv, groups: "> 1", weights_dtype: float32}
      - {op: conv, groups: "> 1", quantized: true}
    status: [fail, crash]
    output: {arithmetic: filter_as_deep_as_the_input}
    symptom: [SIGSEGV, SIGBUS]
    reason: >
      The kernels have no groups and take the filter to be as deep as the input, so they read the wrong weights and
      past the filter's end. The model is not refused.
    versions: 0.1.0
  - name: stride_is_cut_to_16_bits
    when: {op: [conv, depthwise_conv], stride: 65536}
    status: crash
    symptom: SIGFPE
    reason: The kernels keep a stride in 16 bits, where 65,536 is 0, and divide by it.
    versions: 0.1.0
  - name: fully_connected_drops_leading_axes
    when: {op: fully_connected, rank: "!= 2"}
    output: {arithmetic: leading_axes_joined}
    reason: The model's keep_num_dims is ignored, so the output is always [rows, out].
    versions: 0.1.0
  - name: depthwise_conv_hangs_on_many_channels
    when:
      - {op: depthwise_conv, dtype: int8, output_channels: "> 2048"}
      - {op: depthwise_conv, dtype: float32, output_channels: "> 4832"}
    status: timeout
    reason: >
      The loop over a row advances by as many pixels as fit a fixed buffer of accumulators. With more channels than
      the buffer holds, that is 0 pixels.
    versions: 0.1.0
  - name: shifts_by_32_or_more
    when:
      op: [conv, depthwise_conv, add, sub, mul, quantize]
      dtype: [int8, uint8]
      least_multiplier: "< 2.3283064365386963e-10"
    output: {arithmetic: long_right_shift}
    reason: >
      TFLite takes a multiplier below 2^-32 as 0. onert keeps it, and so shifts a 32-bit integer right by 32 or more,
      which C++ leaves undefined.
    versions: 0.1.0
  - name: activation_end_overflows
    when:
      - {op: &rescaling [conv, depthwise_conv, add, sub, mul], activation: relu6, output_scale: "<= 2.7939677e-9"}
      - {op: *rescaling, activation: relu_n1_to_1, output_scale: "<= 2^-31"}
      - {op: [max_pool, avg_pool], activation: relu6, scale: "<= 2.7939677e-9"}
      - {op: [max_pool, avg_pool], activation: relu_n1_to_1, scale: "<= 2^-31"}
    output: {arithmetic: activation_end_cast_to_int32}
    reason: The activation's ends are divided by the output's scale and cast to int32 before they are clamped.
    versions: 0.1.0
  - name: reshape_to_a_scalar_crashes
    when: {op: reshape, rank: 0}
    status: crash
    symptom: SIGSEGV
    reason: It segfaults when the new shape is a constant of no elements, which the model stores without a buffer.
    versions: 0.1.0
  - name: depthwise_conv_clamps_nan
    when: {op: depthwise_conv, dtype: float32, has_nan: true}
    output: {arithmetic: nan_to_upper_end}
    reason: The clamp on the way out turns NaN into its upper end, which without an activation is the largest float.
    versions: 0.1.0
  - name: bilinear_extrapolates
    when: {op: resize_bilinear, dtype: int8, starts_before_edge: true}
    output: {arithmetic: bilinear_from_the_next_pixel}
    reason: >
      With half_pixel_centers an enlargement starts before the first pixel. The kernel gives the second pixel a negative
      weight there instead of repeating the edge, and a result beyond int8 wraps.
    versions: 0.1.0
  - name: bilinear_reads_past_the_edge
    output_varies: true
    when: {op: resize_bilinear, dtype: int8, drifts_past_edge: true}
    status: [fail, crash]
    output: {arithmetic: bilinear_from_the_next_pixel}
    symptom: [SIGSEGV, SIGBUS]
    reason: The rounded step between positions drifts beyond the last pixel, and the lower neighbour is not clamped.
    versions: 0.1.0
  - name: bilinear_turns_infinity_into_nan
    when: {op: resize_bilinear, dtype: float32, centred_input: ">= 2^126"}
    output: {arithmetic: blend_of_extreme_pixels}
    reason: >
      Where both neighbours are one pixel, it is also multiplied by a weight of 0, or by one below 0. Beside such a
      weight, a pixel near the largest float overflows.
    versions: 0.1.0
  - name: bilinear_step_wraps
    output_varies: true
    when: {op: resize_bilinear, dtype: int8, longest_side: ">= 2^21"}
    status: [fail, crash]
    output: {arithmetic: bilinear_from_the_next_pixel}
    symptom: [SIGSEGV, SIGBUS]
    reason: An axis's length gets 10 fractional bits in int32, where it wraps. Pixels are then read outside the input.
    versions: 0.1.0
  - name: gather_ignores_batch_dims
    when: {op: gather, batch_dims: ">= 1"}
    output: {arithmetic: no_batch_axes}
    reason: The model's batch_dims is not read, so the output has the batch axes twice. The model is not refused.
    versions: 0.1.0
  - name: selection_stops_at_four_axes
    output_varies: true
    when: {op: [maximum, minimum], output_size: "> last_four_axes"}
    status: [fail, error]
    output: {elements: {index: ">= last_four_axes"}}
    symptom: wrong index for variant
    reason: >
      The kernel copies each shape into one of four axes, so the leading lengths overwrite what lies before it. It then
      loops over the last four axes, and leaves the rest of the output unwritten.
    versions: 0.1.0
  - name: comparison_stops_at_four_axes
    output_varies: true
    when: {op: [less, less_equal, greater, greater_equal, equal, not_equal], rank: "> 4"}
    output: {elements: {index: ">= 1"}}
    reason: A shape of more than four axes is read as [1, 1, 1, 1], so only the first element is written.
    versions: 0.1.0
