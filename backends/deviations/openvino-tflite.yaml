format: 2
include: [openvino-cpu.yaml]
deviations:
  - name: nearest_ignores_half_pixel_centers
    when: {op: resize_nearest, half_pixel_centers: true}
    output: {arithmetic: half_pixel_centers_ignored}
    reason: "The front end drops `half_pixel_centers`, so from 4 pixels to 2 it takes 0 and 2, not 1 and 3."
    versions: &seen "2026.5.1"
  - name: transpose_conv_ignores_its_activation
    when: {op: transpose_conv, activation: "!= none"}
    output: {arithmetic: no_activation}
    reason: The front end does not read the fused activation of TRANSPOSE_CONV.
    versions: *seen
  - name: products_are_lost
    when:
      - {op: fully_connected, dtype: int8, multiplier: 1, zero_point: -128, per_channel: false, bias: int32}
      - {op: depthwise_conv, weights_dtype: int4, per_channel: false, bias: int32, depth_multiplier: "> 1", dilation: 1, channels: 2}
      - {op: depthwise_conv, weights_dtype: int4, per_channel: false, bias: int32, depth_multiplier: "> 1", dilation: 1, channels: 3, kernel: 2}
    output: {arithmetic: products_scaled_twice}
    reason: In some layers with a bias, the products are scaled twice or lost, so the output is little more than the bias.
    versions: *seen
  - name: transpose_conv_weights_wrap
    when: {op: transpose_conv, dtype: uint8, zero_point: 0, weight_zero_point: true}
    output: {arithmetic: centred_weights_wrap}
    reason: Where the input's zero point is 0, that of the weights is taken off in uint8, so negative weights gain 256.
    versions: *seen
  - name: quantized_cumsum_quantizes_its_input
    when: {op: cumsum, quantized: true}
    output: {arithmetic: stored_values_quantized_again}
    reason: The stored input is quantized where it should be dequantized, and the sums wrap in its type.
    versions: *seen
  - name: int8_extreme_stops_at_minus_1
    when: {op: [reduce_max, reduce_min], dtype: int8, quantized: true, rank: 2..5}
    output: {elements: {expected: ">= 0"}, values: -1}
    reason: Along some axes, every stored result from 0 up becomes −1.
    versions: *seen
  - name: space_to_batch_pads_with_the_least_value
    when: {op: space_to_batch_nd, dtype: [int8, uint8], quantized: true, rank: 4}
    output: {elements: [{expected: ["<= zero_point"], unclamped: ">= zero_point"}], values: [-128, 0]}
    reason: The padding is the least stored value, and not the zero point.
    versions: *seen
  - name: clamp_is_one_step_off
    when:
      - {op: relu6, dtype: [int8, uint8]}
      - {op: [avg_pool, max_pool], dtype: [int8, uint8], activation: [relu, relu6, relu_n1_to_1]}
    output: {arithmetic: clamp_one_step_off}
    reason: A clamp is moved to the stored values, and its ends are cut off where they should be rounded.
    versions: *seen
  - name: int16_with_a_scale_of_1_is_cast
    when: {op: "!= quantize", output_dtype: int16, output_scale: 1, quantized: true}
    output: {arithmetic: int16_result_cast}
    reason: A scale of 1 counts as no quantization, so the result is cast, with no rounding and no clamp.
    versions: *seen
  - name: tiny_scale_loses_its_zero_point
    when: {op: [dequantize, hard_swish], dtype: [int8, uint8], scale: "< 5e-9", zero_point: ["> 0", -127..-1]}
    output: {arithmetic: input_zero_point_lost}
    reason: Below a scale of about 5e-9, the input is dequantized without its zero point.
    versions: *seen
  - name: real_range_overflows
    when:
      - {op: [add, sub], quantized: true, output_scale: ">= 2^112"}
      - {op: [add, sub], dtype: [int8, uint8], output_scale: "<= 2^-112"}
    output: {distinct_values: 3}
    reason: The real range, or the number of steps in a unit, overflows float32, and every result is an end or the zero point.
    versions: *seen
  - name: int32_input_of_quantize_is_lost
    when: {op: quantize, dtype: int32}
    output: {arithmetic: int32_input_as_its_sign}
    reason: From int32, every positive value is read as −1 and every negative one as 0. A 0 gives the least result, or 0.
    versions: *seen
  - name: int32_output_of_quantize_is_lost
    when: {op: quantize, dtype: [int8, int16], output_dtype: int32}
    output: {values: [-2147483648, -1, 0]}
    reason: To int32, every result is 0, −1 or −2^31.
    versions: *seen
  - name: zero_is_dequantized_below_zero
    when: {op: [sqrt, rsqrt, log], quantized: true}
    output: {arithmetic: zero_a_little_negative}
    reason: The zero point may come out a little below 0, whose root is NaN. An infinity is not clamped to int16.
    versions: *seen
  - name: int32_division_rounds_down
    when: {op: div, dtype: int32}
    output: {arithmetic: quotient_rounded_down}
    reason: "DIV of integers rounds down, where TFLite's cuts toward zero: −1 / 2 gives −1."
    versions: *seen
  - name: floor_of_a_quotient_is_inexact
    when: [{op: [floor_div, floor_mod], dtype: float32}, {op: floor_div, dtype: int32}]
    output: {arithmetic: floor_of_an_inexact_quotient}
    reason: The quotient is a product with a reciprocal, so its floor may be 1 off, and a remainder the whole divisor.
    versions: *seen
  - name: int32_passes_through_float32
    when: [{op: [add, sub, mul], dtype: int32, activation: relu}, {op: reverse, dtype: int32}]
    output: {arithmetic: int32_in_float32}
    reason: A fused ReLU and a reversal convert int32 to float32, so values from 2^24 on lose their low bits.
    versions: *seen
  - name: l2_normalization_stops_at_a_thousandth
    when: {op: l2_normalization, dtype: float32}
    output: {arithmetic: least_norm_of_a_thousandth}
    reason: The floor of 1e-6 is on the sum of squares and not on the norm, so a row shorter than 0.001 is not normalized.
    versions: *seen
  - name: fill_of_a_scalar_crashes
    when: {op: [fill, broadcast_to], rank: 0, quantized: false}
    status: crash
    symptom: SIGSEGV
    reason: It crashes on a FILL or a BROADCAST_TO whose shape is empty.
    versions: *seen
  - name: prelu_takes_axis_1_for_the_channels
    when: {op: prelu, dtype: float32, rank: "> 2"}
    output: {arithmetic: slopes_along_axis_1}
    reason: If axis 1 happens to be as long as a vector of slopes, PRelu puts them there, although TFLite's channels are last.
    versions: *seen
  - name: norm_loses_nan
    when: {op: l2_normalization, has_nan: true}
    output: {arithmetic: nan_norm_as_a_thousandth}
    reason: A sum of squares that is NaN counts as its floor of 1e-6, so the row's numbers are multiplied by 1,000.
    versions: *seen
  - name: dynamic_range_1x1_ignores_its_stride
    when: {op: conv, dtype: float32, weights_dtype: int8, kernel: 1, stride: "> 1", groups: 1}
    output: {arithmetic: every_pixel_kept}
    reason: A 1×1 convolution of floats with int8 weights loses its stride, and gives an output as large as its input.
    versions: *seen
  - name: dynamic_range_1x1_corrupts_the_heap
    when:
      - {op: conv, dtype: float32, weights_dtype: int8, kernel: 1, groups: 1, padded_pixels: "> 1", output_height: 1, output_width: 1}
      - {op: conv, dtype: float32, weights_dtype: int8, kernel: 1, groups: 1, padded_pixels: "> 1", stride: "> 1", output_channels: 1}
    status: crash
    symptom: [SIGABRT, SIGSEGV]
    corrupts_memory: true
    reason: Where such a convolution should give one pixel or one channel, it corrupts the heap.
    versions: *seen
  - name: space_to_batch_reads_past_a_short_axis
    when: {op: space_to_batch_nd, ends_in_first_block: true}
    output: {arithmetic: short_axis_read_on}
    reason: Where an axis ends within its first block, the rest of that block holds what follows in memory, and not padding.
    versions: *seen
  - name: softmax_rounds_beta_to_float16
    when: {op: softmax, dtype: float16, beta: "!= 1"}
    output: {arithmetic: beta_in_float16}
    reason: Beta is rounded to the input's type, although the model holds it as a float32.
    versions: *seen
  - name: softmax_scales_before_it_subtracts
    when: {op: softmax, dtype: float32, beta: "!= 1"}
    output: {arithmetic: beta_before_the_maximum}
    reason: The input is multiplied by beta before its maximum is taken off, so values near 10,000 give results with three right digits.
    versions: *seen
  - name: last_int4_weight_is_misread
    when: {op: fully_connected, dtype: float32, weights_dtype: int4, block_size: 0, odd_terms: true, terms: "> 8", output_channels: "> 1"}
    output: {arithmetic: odd_weight_from_the_first_block}
    reason: With five input rows or more and an odd number of terms, each unit's last weight is read from its first vector.
    versions: *seen
  - name: per_channel_vector_gets_an_axis
    when: {op: fully_connected, dtype: int8, weights_dtype: int8, rank: 1, per_channel: true, output_channels: "> 1"}
    output: {shape: [1, -1]}
    reason: With a scale for each unit, an input of one axis gives [1, units], and not [units].
    versions: *seen
  - name: gather_of_one_batch_crashes
    when: {op: gather, batch_dims: "> 0", outer_size: 1}
    status: crash
    symptom: SIGSEGV
    reason: It crashes on a GATHER with `batch_dims` if all axes before the gathered one have length 1.
    versions: *seen
  - name: lone_value_is_padded_with_the_least
    when: {op: pad, dtype: [int8, uint8], size: 1, mode: zero, zero_point: "!= 0"}
    output: {arithmetic: least_value_along_one_axis}
    reason: An input of one element that is padded along one axis gets the least stored value, and not the zero point.
    versions: *seen
