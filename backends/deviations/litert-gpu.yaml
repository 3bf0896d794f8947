format: 2
deviations:
  - name: quantized_1x1_ignores_its_stride
    when: {op: conv, weights_dtype: "!= float32", kernel: 1, stride: "> 1", groups: 1}
    output: {arithmetic: stride_ignored}
    reason: "A 1×1 convolution with 8-bit weights becomes a matrix product without its stride: 1 2 3 4 5 gives 1 2 3."
    versions: &seen "2.4.1"
  - name: grouped_1x1_ignores_its_stride
    when: {op: conv, dtype: int8, kernel: 1, groups: "> 1"}
    output: {arithmetic: groups_ignored}
    output_varies: true
    reason: >
      Such a convolution loses its groups too, at any stride. With up to four channels, each group reads those of the
      first. With more, nearly every value is wrong, and some change from run to run.
    versions: *seen
  - name: quantized_operator_is_skipped
    when:
      op: [add, sub, mul, div, maximum, minimum, squared_difference]
      dtype: [int8, uint8]
      quantized: true
      constant: none
      input_lacks_axes: true
    output: {arithmetic: operator_skipped}
    reason: "Where a quantized input has fewer axes than the other, nothing is computed: [2, 3] plus [1] gives the first."
    versions: *seen
  - name: operand_beside_a_constant_is_misread
    when:
      - op: &binary [add, sub, mul, div, floor_div, floor_mod, pow, maximum, minimum, squared_difference, less, less_equal,
          greater, greater_equal, equal, not_equal]
        dtype: &held_as_floats [float32, float16, int8, uint8]
        constant_batches: "> 1"
      - {op: *binary, dtype: *held_as_floats, constant: [a, b], input_lacks_axes: true}
    output: {arithmetic: operands_misread}
    reason: >
      A constant operand loses all but the first entry of its first axis, even where that is its only axis. An input
      with fewer axes than the constant is laid along the first axis.
    versions: *seen
  - name: constant_term_is_misread
    when: {op: add_n, dtype: [float32, int8], constant_batches: "> 1"}
    output: {arithmetic: constant_terms_misread}
    reason: A constant term loses all but the first entry of its first axis, even where that is its only axis.
    versions: *seen
  - name: int32_operand_is_misread
    when:
      - {op: *binary, dtype: int32, input_lacks_axes: true}
      - {op: *binary, dtype: int32, constant: "!= none"}
      - {op: [logical_and, logical_or, equal, not_equal], dtype: bool, constant: "!= none"}
    output: {arithmetic: operands_misread}
    reason: >
      An int32 or bool constant with fewer axes is laid along the first, and a constant first operand changes places with the
      second: 1 − x gives x − 1. A broadcast input loses its low bits from 2^24 on.
    versions: *seen
  - name: int32_activation_gives_zeros
    when: {op: [add, sub, mul, div], dtype: int32, activation: "!= none"}
    output: {arithmetic: real_zeros}
    reason: With a fused activation, every int32 result is 0.
    versions: *seen
  - name: transpose_conv_is_shifted
    when: [{op: transpose_conv, padding: same}, {op: transpose_conv, padding: explicit, stride: "> 1"}]
    output: {arithmetic: same_padding_of_the_input}
    reason: "`same` padding is worked out from the input's size, so with a stride the output may lie one pixel off."
    versions: *seen
  - name: reverse_moves_the_padding_in
    when: {op: reverse, rank: "> 1", length: "> 4"}
    output: {arithmetic: groups_of_four_reversed}
    reason: "The last axis is reversed in groups of four, so 1 2 3 4 5 6 gives 6 5 0 0 4 3."
    versions: *seen
  - name: top_k_and_lookups_misread_their_input
    when: [{op: top_k}, {op: embedding_lookup, output_dtype: int8}]
    output: {arithmetic: memory_misread, of: [output, values, indices]}
    output_varies: true
    reason: >
      TOPK_V2 passes over the end of a row, and takes values from other rows. EMBEDDING_LOOKUP to int8
      gives values that the table does not hold.
    versions: *seen
  - name: top_k_of_a_short_row_traps
    when: {op: top_k, terms: "< 4"}
    status: crash
    symptom: SIGFPE
    reason: A row of fewer than four values ends the process with an integer division by zero.
    versions: *seen
  - name: table_with_one_scale_is_misread
    when: {op: embedding_lookup, dtype: [int8, int4], output_dtype: float32, per_channel: false}
    output: {arithmetic: scale_of_the_first_row_alone}
    reason: The one scale of a table is read as if each row had its own, so all rows but the first are 0.
    versions: *seen
  - name: embedding_lookup_crashes
    when: [{op: embedding_lookup, output_dtype: int8}, {op: embedding_lookup, dtype: int4}, {op: embedding_lookup, dtype: float32, rank: "> 2"}]
    status: crash
    symptom: [SIGSEGV, status 1]
    reason: It crashes on some tables of int8 or int4, and exits on a table of three axes.
    versions: *seen
  - name: wide_convolution_gives_zeros
    when:
      - {op: [conv, depthwise_conv], kernel: "> 1", channels: "> 2^15"}
      - {op: [conv, depthwise_conv], kernel: "> 1", output_channels: "> 2^15"}
      - {op: [depthwise_conv, transpose_conv], channels: "> 2^15"}
      - {op: transpose_conv, output_channels: "> 2^15"}
      - {op: batch_matmul, constant_b: false, terms: "> 2^15"}
    output: {arithmetic: real_zeros}
    reason: With over 32,768 channels, or terms of a matrix product, nothing is computed, and no error is raised.
    versions: *seen
  - name: wide_matmul_gives_its_second_operand
    when: {op: batch_matmul, dtype: float32, constant_b: false, length: "> 2^15"}
    output: {arithmetic: second_operand_left_in_place}
    reason: With over 32,768 columns the output holds the values of b, and then zeros. No error is raised.
    versions: *seen
  - name: depthwise_1x1_mixes_up_its_weights
    when: {op: depthwise_conv, kernel: 1, depth_multiplier: "> 1", channels: "> 1"}
    output: {arithmetic: multiplier_before_channel}
    reason: With a multiplier, a 1×1 depthwise filter is read with the multiplier before the channel.
    versions: *seen
  - name: slope_is_clamped
    when: {op: leaky_relu, alpha: ["< 0", "> 1"]}
    output: {arithmetic: slope_from_0_to_1}
    reason: It computes max(x, min(alpha · x, 0)), so an alpha above 1 counts as 1, and a negative one as 0.
    versions: *seen
  - name: arg_max_searches_the_padding
    when: {op: arg_max, dtype: "!= bool"}
    output: {arithmetic: padded_channels_searched}
    reason: >
      The zeros that fill the last of several axes up to a multiple of four take part, so a negative row gives an index
      past its end. Of equal values, it need not give the first.
    versions: *seen
  - name: max_pool_stops_at_minus_10000
    when: {op: max_pool, dtype: [float32, float16]}
    output: {arithmetic: maximum_from_minus_10000}
    reason: The search starts at −10,000, so no result is less, and NaN is passed over.
    versions: *seen
  - name: cumsum_ignores_its_attributes
    when: {op: cumsum}
    output: {arithmetic: plain_sums_along_another_axis}
    reason: >
      `exclusive` and `reverse` are ignored. Along a negative axis, or the first of fewer than four, nothing is added,
      or the sums run along the first.
    versions: *seen
  - name: cumsum_along_a_negative_axis_crashes
    when: [{op: cumsum, rank: 4, axis: "< 0"}, {op: cumsum, rank: 3, axis: -3..-2}]
    status: crash
    symptom: SIGILL
    reason: A negative axis of four fails a check, and so do −2 and −3 of three.
    versions: *seen
  - name: cumsum_over_one_batch_gives_zeros
    when: [{op: cumsum, rank: 4, axis: 0, terms: 1}, {op: cumsum, rank: 3, axis: -1}]
    output: {arithmetic: zeros_for_one_batch}
    reason: >
      The shader names a batch that the tensor does not have, and does not compile. No error is reported. Of three axes,
      axis −1 counts as the batch.
    versions: *seen
  - name: update_is_misplaced
    when: {op: dynamic_update_slice}
    output: {arithmetic: start_not_clamped}
    reason: A negative or huge start is not clamped, and of fewer than four axes the first one always starts at 0.
    versions: *seen
  - name: pad_of_three_axes_is_shifted
    when: {op: pad, rank: 3}
    output: {arithmetic: three_axes_taken_for_the_last}
    reason: The amounts of three axes go to the wrong ones, and the input moves one index along the first.
    versions: *seen
  - name: pad_repeats_a_single_batch
    when: {op: pad, rank: 3..4, mode: [zero, constant, max_negative, max_positive]}
    output: {arithmetic: single_batch_repeated}
    reason: Where a first axis of length 1 is padded, each new batch is a copy of that one.
    versions: *seen
  - name: select_takes_columns_for_rows
    when: {op: select, condition_rank: 1, broadcasting: numpy, rank: "> 1"}
    output: {arithmetic: columns_taken_for_rows}
    reason: SELECT_V2 lays a condition of one axis along the first axis, as SELECT does.
    versions: *seen
  - name: softmax_of_one_axis_is_all_ones
    when: {op: softmax, rank: 1}
    output: {arithmetic: each_value_alone}
    reason: A tensor's only axis counts as the batch, so each value is a row of its own.
    versions: *seen
  - name: plain_integers_are_not_computed
    when:
      - {op: [pad, max_pool, arg_max], quantized: false, dtype: bool}
      - {op: [pad, max_pool], quantized: false, dtype: [int8, uint8, int32]}
      - {op: concatenation, inputs: 1}
    output: {arithmetic: real_zeros}
    reason: Max pools and pads of integers without a scale give zeros. So do ARG_MAX of bools and a concatenation of one input.
    versions: *seen
  - name: plain_average_is_cut_toward_zero
    when: {op: avg_pool, quantized: false, dtype: [int8, uint8]}
    output: {arithmetic: plain_average_cut_toward_zero}
    reason: An average of integers without a scale is cast, and not rounded.
    versions: *seen
  - name: plain_integers_crash
    when:
      - {op: pad, quantized: false, dtype: [int8, uint8, int32], mode: [constant, max_negative, max_positive]}
      - {op: [floor_div, floor_mod], dtype: int8, rank: "> 0"}
    status: crash
    symptom: SIGSEGV
    reason: It reads the scale of an integer tensor that has none.
    versions: *seen
  - name: floor_of_a_whole_quotient_is_one_less
    when: {op: [floor_div, floor_mod], dtype: float32}
    output: {arithmetic: inexact_floor_of_misread_operands}
    reason: The quotient is not rounded correctly, so its floor may be 1 off, and a remainder may be the whole divisor.
    versions: *seen
  - name: rows_are_not_cut
    when: [{op: fully_connected, rows_are_cut: true}, {op: fully_connected, rank: 1}]
    output: {arithmetic: memory_misread}
    output_varies: true
    reason: An input whose last axis is not one row is read as if it were, and one of a single axis as a batch.
    versions: *seen
  - name: huge_sum_aborts
    when: {op: add, dtype: int8, scale: ">= 2^19", output_scale: "<= 1"}
    status: crash
    symptom: SIGABRT
    reason: The model is first prepared for LiteRT's own kernel, whose check of the multiplier aborts.
    versions: *seen
  - name: least_int32_has_a_remainder
    when: {op: floor_mod, dtype: int32, least_input: -2147483648}
    output: {elements: {input: -2147483648}, values: -2147483647}
    reason: The remainder of −2^31 by −1 is not 0.
    versions: *seen

  # WebGPU leaves the rest to the driver. These are SwiftShader's results, and a GPU may have others.
  - name: not_finite_is_undefined
    when:
      - {op: "!= top_k", has_nan: true}
      - {op: "!= top_k", has_infinity: true}
      - {op: [add, sub, mul, cast], output_dtype: float16}
      - {op: [div, floor_div, floor_mod, pow, log, sqrt, rsqrt, exp, gelu, hard_swish], dtype: float32}
    output: {arithmetic: anything_from_what_is_not_finite}
    reason: >
      A shader may assume that no value is infinite or NaN, so what should be one, or comes of one, is anything. In
      float16 an infinity becomes NaN, and spoils the value after it.
    versions: *seen
  - name: far_result_takes_the_other_end
    when: [{op: rsqrt, quantized: true}, {op: [log, gelu, batch_matmul], quantized: true, output_scale: "< 1e-5"}, {op: mul, multiplier: ">= 2^16"}]
    output: {arithmetic: far_result_at_either_end}
    reason: A result of 2^31 steps or more is cast to int32 before its clamp, so 1 / sqrt(0) gives the least value.
    versions: *seen
  - name: logarithm_ignores_the_sign
    when: {op: [log, pow], dtype: [float32, int8]}
    output: {arithmetic: logarithm_of_the_magnitude}
    reason: "A logarithm is that of the magnitude, with an absolute error near 1, and ends at −88. A power is made of it: (−2)³ gives 8."
    versions: *seen
  - name: exp_loses_digits
    when: [{op: exp, dtype: float32, centred_input: "> 5.5"}]
    output: {elements: {input: ["< -5.5", "> 5.5"]}, distance: {rtol: 4e-6}}
    reason: It is a power of 2, whose exponent is rounded first.
    versions: *seen
  - name: subnormal_float16_is_rounded_twice
    when: {op: gelu, dtype: float16, least_magnitude: "< 2^-13"}
    output: {elements: {expected: -0.000061..0.000061}, distance: {ulp: 1}}
    reason: A result loses its last bits before it is rounded to a subnormal float16, so one just above a tie goes down.
    versions: *seen
  - name: sine_has_an_absolute_error
    when: {op: [sin, cos]}
    output: {distance: {atol: 0.001}}
    reason: The error is up to 4e-4, whatever the result's size.
    versions: *seen
  - name: sine_of_a_large_angle_is_anything
    when: {op: [sin, cos], centred_input: "> 4096"}
    output: {elements: {input: ["< -4096", "> 4096"]}, distance: {atol: 2}}
    reason: The angle is reduced in float32.
    versions: *seen
