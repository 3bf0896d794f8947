format: 2
include: [tflite-interpreter.yaml, "*/tflite-optimized.yaml"]
deviations:
  - name: int16_accumulator_wraps
    when: {op: fully_connected, dtype: int16, bias: none, accumulator: ">= 2^31"}
    output: {arithmetic: wrapped_accumulator}
    reason: >
      Only an int64 bias selects the 64-bit accumulator. Without a bias the sum wraps in 32 bits: 600 × 32767 × 127 at
      output scale 2^17 gives -13719 for 19049.
    versions: &all ai-edge-litert 2.4.1, tensorflow 2.22.0
    link: https://github.com/tensorflow/tensorflow/issues/53763
  - name: fully_connected_left_shift_wraps
    when: {op: fully_connected, bias: [int32, none], multiplier: ">= 1", shifted_accumulator: ">= 2^31"}
    output: {arithmetic: [wrapped_left_shift, emptied_left_shift]}
    reason: A multiplier of 1 or more starts with a left shift in 32 bits, which wraps.
    versions: *all
  - name: depthwise_conv_needs_a_bias
    when: {op: depthwise_conv, dtype: [float32, int8, uint8], bias: none}
    status: [crash, error]
    symptom: [SIGSEGV, BrokenProcessPool]  # tensorflow-lite runs these cases in a fork
    reason: The bias is optional, but the kernel fills its accumulators from it without checking for a null pointer.
    versions: *all
  - name: depthwise_conv_hangs_on_many_channels
    when: {op: depthwise_conv, dtype: float32, output_channels: "> 4832"}
    status: timeout
    reason: The float kernel has room for 4,832 accumulators. With more channels it advances by 0 pixels, for ever.
    versions: *all
  - name: depthwise_conv_clamps_nan
    when: {op: depthwise_conv, dtype: float32, has_nan: true}
    variants: [avx2, sse4]
    output: {arithmetic: nan_to_upper_end}
    reason: The vector clamp turns NaN into its upper end, which without an activation is the largest float.
    versions: *all
  - name: conv_3d_clamps_nan
    when:
      - {op: conv, dtype: float32, spatial_rank: 3, has_nan: true}
      - {op: conv, dtype: float32, spatial_rank: 3, has_infinity: true}
    variants: [avx2]
    output: {arithmetic: nan_to_upper_end}
    reason: Unlike CONV_2D, CONV_3D turns NaN into its activation's upper end, which without one is the largest float.
    versions: *all
  - name: vector_result_wraps_in_16_bits
    when:
      - {op: add, dtype: [int8, uint8], output_size: ">= 8", multiplier: ">= 2^6", unclamped: ">= 2^15"}
      - {op: mul, dtype: [int8, uint8], output_size: ">= 8", multiplier: ">= 0.5", unclamped: ">= 2^15"}
    output: {arithmetic: [offset_in_16_bits, result_in_16_bits]}
    reason: >
      The vector code narrows a result to 16 bits and adds the zero point there before it clamps, so a result far
      outside the output's range may saturate at the wrong end.
    versions: *all
