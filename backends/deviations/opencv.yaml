format: 2
deviations:
  - name: quantized_operands_are_added
    when: {op: [sub, div, maximum, minimum, prelu], dtype: [int8, uint8]}
    output: {arithmetic: operands_added}
    reason: >
      Sub, Div, Max, Min and PRelu between DequantizeLinear and QuantizeLinear are all fused into a layer that adds:
      10 − 1 gives 11.
    versions: &seen "5.1.0"
  - name: quantized_leaky_relu_has_no_slope
    when: {op: leaky_relu, dtype: [int8, uint8], alpha: "!= 0"}
    output: {arithmetic: slope_of_zero}
    reason: QLinearLeakyRelu ignores alpha, and gives 0 for negative inputs.
    versions: *seen
  - name: negative_int8_padding_is_127
    when: {op: [pad, max_pool, conv, depthwise_conv], dtype: int8}
    output: {arithmetic: negative_fill_as_127}
    reason: Pad reads a negative int8 value as unsigned and saturates it, so any negative zero point pads with 127.
    versions: *seen
  - name: quantized_average_has_other_defaults
    when: {op: avg_pool, dtype: [int8, uint8]}
    output: {arithmetic: average_with_caffe_defaults}
    reason: >
      QLinearAveragePool rounds its output's size up, and counts padding, unless the node says otherwise. ONNX's
      defaults are the opposite: 3×3 at stride 2 on 4×4 should give 1×1, and gives 2×2.
    versions: *seen
  - name: resize_keeps_axis_1
    when: {op: [resize_nearest, resize_bilinear]}
    output: {arithmetic: height_kept}
    reason: Resize takes axis 1 for the channels and ignores its size, so an NHWC image keeps its height.
    versions: *seen
  - name: integer_cast_saturates
    when: {op: cast, dtype: [int4, int8, uint8, int16, int32, int64], output_dtype: [int8, uint8, int16, int32]}
    output: {arithmetic: cast_that_saturates}
    reason: Cast stops at the ends of a narrower integer type, where ONNX keeps the low bits.
    versions: *seen
  - name: integer_mean_is_rounded
    when: {op: mean, dtype: [int32, int64]}
    output: {arithmetic: mean_to_nearest}
    reason: ReduceMean of integers rounds to the nearest, where other runtimes round toward zero.
    versions: *seen
  - name: integers_are_totalled_in_float64
    when: {op: [sum, reduce_prod], dtype: [int32, int64]}
    output: {arithmetic: total_in_float64}
    reason: Integers are added or multiplied as float64, so they saturate, and int64 loses its low bits from 2^53 on.
    versions: *seen
  - name: integer_power_saturates
    when: {op: pow, power_overflows: true}
    output: {values: [-2147483648, 2147483647]}
    reason: A power that does not fit int32 stops at its end, where PyTorch wraps.
    versions: *seen
  - name: clipped_scalar_is_not_written
    when: {op: [add, sub, mul], dtype: [int8, uint8, int32, int64], rank: 0, output_size: 1, activation: "!= none"}
    output: {arithmetic: output_not_written}
    output_varies: true
    reason: Clip of an integer scalar gives what an earlier model left in memory, such as the bits of the float 6.
    versions: *seen
  - name: selection_may_lose_nan
    when: {op: [maximum, minimum], dtype: float32, has_nan: true}
    output: {arithmetic: either_operand_beside_nan}
    reason: Max and Min give the other operand for some of the NaN.
    versions: *seen
  - name: extreme_may_lose_nan
    when: {op: [reduce_max, reduce_min], dtype: [float32, float16], has_nan: true}
    output: {arithmetic: any_term_beside_nan}
    reason: A row with NaN gives one of its other values, or the one that the search starts from.
    versions: *seen
  - name: top_k_with_nan_is_unordered
    when: {op: top_k, dtype: float32, has_nan: true}
    output: {arithmetic: any_order_beside_nan, of: [values, indices]}
    reason: NaN compares as neither greater nor less, and so spoils the order.
    versions: *seen
  - name: top_k_ranks_subnormals_as_zeros
    when: {op: top_k, dtype: float32}
    output: {arithmetic: subnormals_tie, of: [values, indices]}
    reason: Subnormals are flushed in the comparison alone, so of −1e-45 and 7e-40 the first is given as the greater.
    versions: *seen
  - name: sigmoid_of_nan_is_its_low_end
    when: {op: [logistic, tanh], dtype: [float32, float16], has_nan: true}
    output: {arithmetic: nan_as_least_input}
    reason: The input is clamped first, which turns NaN into the low end.
    versions: *seen
  - name: log_softmax_underflows
    when: {op: log_softmax, dtype: [float32, float16]}
    output: {elements: {expected: "< -87.3"}, values: -inf}
    reason: It takes the logarithm of a softmax, so results below −87 are −infinity.
    versions: *seen
  - name: softplus_overflows
    when: {op: softplus, greatest_input: ">= 88.376"}
    output: {elements: {input: ">= 88.376"}, values: inf}
    reason: It takes the exponential of any input, so from 88.38 up the result is infinite.
    versions: *seen
  - name: erf_has_an_absolute_error
    when: {op: erf}
    output: {elements: {input: -0.6..0.6}, distance: {atol: 6e-7}}
    reason: It is 1 less a polynomial times an exponential, so small results lose their digits, and 1e-8 gives 0.
    versions: *seen
  - name: sine_of_huge_angles_is_unbounded
    when: {op: [sin, cos], dtype: float32, centred_input: ">= 1e7"}
    output: {elements: {input: ["<= -1e7", ">= 1e7"]}}
    reason: From an angle of 10^7 the turns are not all taken off. The result leaves [-1, 1], and may be infinite.
    versions: *seen
  - name: grouped_quantized_conv_mixes_its_groups
    when: {op: [conv, depthwise_conv], dtype: [int8, uint8], groups: "> 1", depth_multiplier: "> 8"}
    output: {arithmetic: blocks_across_groups}
    reason: Output channels go in blocks of 8. Where a group of more starts inside a block, its channels are wrong.
    versions: *seen
  - name: quantized_operands_keep_the_first_shape
    when: {op: [add, sub, mul, div, maximum, minimum], dtype: [int8, uint8], a_lacks_axes: true}
    status: error
    symptom: changed during forward
    reason: The 8-bit layer takes the first operand's shape for the output's, if the second only adds axes of length 1.
    versions: *seen
  - name: layer_normalization_keeps_a_float16_gain
    when: {op: layer_normalization, dtype: float16}
    status: error
    symptom: scale must match input type
    reason: The input is widened to float32 and the gain is not, so a check fails.
    versions: *seen
  - name: gather_elements_needs_whole_axes
    when: {op: gather_elements, takes_a_part: true}
    status: error
    symptom: shape mismatched
    reason: GatherElements refuses indices that are shorter than the input on the other axes, which ONNX allows.
    versions: *seen
  - name: gather_nd_cannot_give_a_scalar
    when: {op: gather_nd, rank: 0}
    status: error
    symptom: changed during forward
    reason: GatherND infers an empty tensor for a scalar.
    versions: *seen
  - name: quantized_average_needs_a_whole_window
    when: {op: avg_pool, dtype: [int8, uint8], dilation: 1, kernel_width: "> width", padded: false}
    status: error
    symptom: [Failed to allocate, negative dimensions are not allowed]
    reason: Where the only window is longer than the input, the output's size is negative.
    versions: *seen
  - name: quantized_1d_average_cannot_pad_itself
    when: {op: avg_pool, dtype: [int8, uint8], spatial_rank: 1, dilation: 1, padding: [same, same_lower], rounding: floor, pad_mode: clipped}
    status: error
    symptom: kernel.size() == inp.size()
    reason: QLinearAveragePool fails a check on one spatial axis with `auto_pad`.
    versions: *seen
  - name: huge_stride_gives_no_element
    when: {op: strided_slice, size: "> 1"}
    output: {arithmetic: length_from_wrapped_sum}
    reason: Slice adds the stride to the length in 32 bits, and gives an empty axis.
    versions: *seen
  - name: dequantized_operand_overflows
    when: {op: [add, sub], dtype: int16, scale: ">= 2^114"}
    output: {values: [-32768, 32767]}
    reason: int16 operands are dequantized to float32, which cannot hold them.
    versions: *seen
  - name: clip_may_lose_nan
    when:
      - {op: [add, sub, mul, div], dtype: [float32, float16], activation: "!= none"}
      - {op: clip, has_nan: true}
      - {op: &clipped [avg_pool, l2_pool, max_pool, transpose_conv], activation: "!= none", has_nan: true}
      - {op: *clipped, activation: "!= none", has_infinity: true}
      - {op: fully_connected, dtype: float16, activation: "!= none", has_nan: true}
    output: {arithmetic: [nan_to_lower_end, nan_as_least_input]}
    reason: Clip turns NaN into its lower end in whole vectors, and keeps it in the rest.
    versions: *seen
  - name: convolution_stops_short_of_infinity
    when:
      - {op: [conv, depthwise_conv], dtype: [float32, float16], has_infinity: true}
      - {op: [conv, depthwise_conv], dtype: [float32, float16], has_nan: true}
    output: {arithmetic: held_at_the_largest_float}
    reason: Even with no activation, infinity and NaN become the largest float32, which is infinite as a float16. Minus infinity stays.
    versions: *seen
  - name: fused_relu_gives_its_upper_end
    when:
      - {op: [conv, depthwise_conv], layout: &first [NCW, NCHW, NCDHW], activation: &from_0 [relu, relu6, range], has_infinity: true}
      - {op: [conv, depthwise_conv], layout: *first, activation: *from_0, has_nan: true}
    output: {arithmetic: upper_end_for_what_is_not_finite}
    reason: >
      A Clip from 0 that directly follows a convolution gives its upper end for every sum that is not finite, so the
      ReLU of minus infinity is infinity.
    versions: *seen
  - name: max_pool_may_lose_nan
    when: {op: max_pool, dtype: [float32, float16], has_nan: true}
    output: {arithmetic: any_tap_beside_nan}
    reason: A window with NaN gives one of its other values.
    versions: *seen
  - name: norm_may_lose_nan
    when: {op: l2_normalization, has_nan: true}
    output: {arithmetic: nan_norm_as_a_millionth}
    reason: The Max of the norm and its floor of 1e-6 may lose NaN, and the row's numbers are then multiplied by a million.
    versions: *seen
  - name: rms_normalization_loses_nan
    when: {op: rms_normalization, has_nan: true}
    output: {arithmetic: nan_mean_square_as_zero}
    reason: A mean square that is NaN counts as 0, so the row's numbers are divided by the root of epsilon.
    versions: *seen
  - name: softmax_of_a_masked_row_is_zero
    when:
      - {op: softmax, beta: 1, least_input: &minus_infinity "< -3.41e38"}
      - {op: [axis_softmax, log_softmax], least_input: *minus_infinity}
    output: {arithmetic: no_share_in_a_masked_row}
    reason: A row that is all −infinity gives zeros, where 0 / 0 is NaN. Their logarithms are −infinity.
    versions: *seen
