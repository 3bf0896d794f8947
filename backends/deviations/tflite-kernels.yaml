# Faults in the code that all of TFLite's kernels share: Micro's, the reference ones and the optimized ones.
format: 2
include: ["*/tflite-kernels.yaml"]
deviations:
  - name: quantize_casts_before_clamping
    when:
      - {op: quantize, dtype: float32, unclamped: ">= 2^31"}
      - {op: quantize, dtype: float32, has_nan: true}
    output: {arithmetic: quotient_cast_to_int32}
    reason: >
      The rounded quotient is cast to int32 before it is clamped. On x86 whatever does not fit becomes -2^31, so +inf
      and 2^32 give -128 with zero point 0, and a negative zero point wraps that around to 127.
    versions: &all tflite-micro 0.dev20261023182759, ai-edge-litert 2.4.1, tensorflow 2.22.0
  - name: left_shift_wraps
    when:
      - {op: [mul, quantize, leaky_relu, relu, relu6], multiplier: ">= 1", shifted_accumulator: ">= 2^31"}
      - {op: [conv, depthwise_conv], bias: int32, multiplier: ">= 1", shifted_accumulator: ">= 2^31"}
      - {op: [conv, depthwise_conv, batch_matmul], dtype: int8, multiplier: ">= 1", shifted_accumulator: ">= 2^31"}
    output: {arithmetic: [wrapped_left_shift, emptied_left_shift]}
    reason: >
      A multiplier of 1 or more starts with a left shift in 32 bits, which wraps: int16 20000 × 20000 × 4 gives -32768.
    versions: *all
  - name: narrow_bias_narrows_the_sum
    when: {op: [conv, fully_connected], dtype: int16, bias: int32, accumulator: ">= 2^31"}
    output: {arithmetic: wrapped_accumulator}
    reason: The accumulator has the bias's type, so beside an int32 bias more than 516 int16 products can wrap.
    versions: *all
  - name: wide_result_wraps
    when:
      - {op: [conv, depthwise_conv], dtype: int16, bias: [int64, none], unclamped: ">= 2^31"}
      - {op: [conv, depthwise_conv], dtype: int16, bias: [int64, none], multiplier: ">= 2^15"}
      - {op: batch_matmul, dtype: int16, unclamped: ">= 2^31"}
      - {op: batch_matmul, dtype: int16, multiplier: ">= 2^15"}
      - {op: fully_connected, dtype: [int8, uint8, int16], multiplier: "> 1", unclamped: ">= 2^31"}
      - {op: fully_connected, dtype: int16, bias: int64, unclamped: ">= 2^31"}
    output: {arithmetic: [wrapped_result, product_cast_to_int32, negative_shift_in_64_bits]}
    reason: >
      A result that is rescaled in 64 bits is cast to int32 before it is clamped. From a multiplier of 2^15, a 64-bit
      accumulator is also shifted right by a negative amount.
    versions: *all
  - name: pool_activation_end_overflows
    output_varies: true
    when:
      - {op: [max_pool, avg_pool], activation: relu6, scale: "<= 2.7939677e-9"}
      - {op: [max_pool, avg_pool], activation: relu_n1_to_1, scale: "<= 2^-31"}
    status: [fail, error]
    output: {distinct_values: 2}
    symptom: no_integer_overflow
    reason: >
      An activation's end that does not fit int32 is an error, for which other operators refuse the model. Pools
      ignore it, and clamp to ends that were never set.
    versions: *all
  - name: int32_zero_point_wraps
    when: {op: quantize, dtype: int32, zero_point: "!= 0", centred_input: ">= 2^31"}
    output: {arithmetic: wrapped_accumulator}
    reason: The zero point is subtracted in 32 bits, so an input near one end of int32 may wrap to the other.
    versions: *all
  - name: softmax_left_shift_wraps
    when: {op: softmax, dtype: int16, exponent_step: ">= 5"}
    output: {arithmetic: softmax_difference_in_32_bits}
    reason: >
      The difference from the row's maximum is shifted left in 32 bits. Where it wraps, a value far below the maximum
      may count as much as the maximum.
    versions: *all
  - name: sum_multiplier_of_one_or_more
    when:
      - {op: [add, sub], dtype: [int8, uint8], multiplier: ">= 2^19"}
      - {op: [add, sub], dtype: int16, multiplier: ">= 2^14"}
    status: [crash, fail]
    output: {arithmetic: [right_shift_only, difference_shifted_out]}
    symptom: SIGABRT
    reason: >
      The sum can only be shifted right. Where the output's scale is so fine that its multiplier reaches 1, a check
      aborts the process; the full interpreter's sub lacks the check, and shifts by a negative amount.
    versions: *all
  - name: sigmoid_multiplier_out_of_range
    when: {op: [logistic, tanh], dtype: int16, scale: [">= 5.3334", "< 3.79e-14"]}
    output: {arithmetic: [sigmoid_argument_in_32_bits, sigmoid_of_unscaled_input]}
    reason: >
      The input's multiplier is never scaled down, so from 2^16 its product wraps in 32 bits. One that is truncated to
      0 is taken to mean that the scale is a power of two.
    versions: *all
  - name: hard_swish_shift_out_of_range
    when:
      - {op: hard_swish, multiplier: "< 2^-9"}
      - {op: hard_swish, scale: "< 1.79e-7", gate_multiplier: ">= 2^-32"}  # a smaller one is 0, with no shift
      - {op: hard_swish, scale: ">= 25165824"}
    output: {arithmetic: swish_with_unchecked_shifts}
    reason: >
      A right shift by 16 or more builds its rounding mask in 16 bits, which adds 1 to the result. The gate's left
      shift overflows from 31.
    versions: *all
  - name: squares_overflow
    when: {op: l2_pool, activation: [none, relu], unclamped: ">= 2^64"}
    output: {arithmetic: squares_in_float32}
    reason: The squares are summed in float32, and overflow although their root mean would fit.
    versions: *all
  - name: mean_wraps_in_32_bits
    when: {op: mean, dtype: [int8, int16], shifted_accumulator: ">= 2^31"}
    output: {arithmetic: mean_in_32_bits}
    reason: >
      The sum is kept in 32 bits, which more than 65,536 int16 values can exceed, and a multiplier above the count
      shifts it left there.
    versions: *all
  - name: bilinear_turns_infinity_into_nan
    when: {op: resize_bilinear, dtype: float32, centred_input: ">= 2^126"}
    output: {arithmetic: blend_of_extreme_pixels}
    reason: >
      Where both neighbours are one pixel, it is also multiplied by a weight of 0, or by one below 0. Beside such a
      weight, a pixel near the largest float overflows.
    versions: *all
  - name: bilinear_reads_past_the_edge
    output_varies: true
    when: {op: resize_bilinear, dtype: [int8, int16], drifts_past_edge: true}
    status: [fail, crash]
    output: {arithmetic: bilinear_without_lower_clamp}
    symptom: [SIGSEGV, SIGBUS]
    reason: >
      The step between positions is rounded to 10 fractional bits, so a strong enlargement (4 pixels to 101) drifts
      beyond the last pixel. Only the upper neighbour is clamped: the lower one is read from the next row, or from
      past the end of the input.
    versions: *all
  - name: bilinear_step_wraps
    output_varies: true
    when: {op: resize_bilinear, dtype: [int8, int16], longest_side: ">= 2^21"}
    status: [fail, crash]
    output: {arithmetic: bilinear_without_lower_clamp}
    symptom: [SIGSEGV, SIGBUS]
    reason: An axis's length gets 10 fractional bits in int32, where it wraps. Pixels are then read outside the input.
    versions: *all
