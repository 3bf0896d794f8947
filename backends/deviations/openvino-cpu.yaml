# Of the CPU plugin, whichever front end read the model.
format: 2
deviations:
  - name: int64_is_int32
    when:
      - {op: "!= shape", dtype: int64}
      - {op: cast, dtype: float32, output_dtype: int64}
    output: {arithmetic: int64_in_int32, of: [output, values, indices, index, part]}
    reason: The CPU plugin narrows every int64 tensor to int32 without a warning, even where it only copies values.
    versions: &seen "2026.5.1"
  - name: int32_is_computed_in_float32
    when: {op: [div, floor_div, floor_mod, pow, sum, mean, reduce_prod, reduce_max, reduce_min, top_k], dtype: int32}
    output: {arithmetic: [int32_in_float32, remainder_in_float32], of: [output, values, indices]}
    reason: These kernels convert int32 to float32, so values from 2^24 on lose their low bits, even in a maximum.
    versions: *seen
  - name: greatest_int32_padding_is_the_least
    when: {op: pad, dtype: int32, mode: [constant, max_positive]}
    output: {arithmetic: fill_through_float32}
    reason: Pad holds its value as a float32, so 2^31 − 1 becomes −2^31.
    versions: *seen
  - name: selection_may_lose_nan
    when: {op: [maximum, minimum], dtype: float32, has_nan: true}
    output: {arithmetic: either_operand_beside_nan}
    reason: Maximum and Minimum give the other operand for some of the NaN.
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
  - name: exp_of_nan_is_infinite
    when: {op: exp, dtype: float32, has_nan: true}
    output: {arithmetic: nan_as_greatest_input}
    reason: The input is clamped first, which turns NaN into the high end.
    versions: *seen
  - name: exp_overflows_early
    when: {op: exp, dtype: float32, greatest_input: ">= 88.376"}
    output: {elements: {input: 88.376..88.723}, values: inf}
    reason: Results from 2^127.5 up are infinite, although float32 holds them up to 2^128.
    versions: *seen
  - name: gelu_overflows
    when: {op: gelu, dtype: [float32, float16], approximate: false, greatest_input: ">= 2^127"}
    output: {elements: {input: ">= 2^127"}, values: [inf, nan]}
    reason: oneDNN multiplies by 1 + erf before it halves, so the largest inputs give infinity, and infinity gives NaN.
    versions: *seen
  - name: top_k_does_not_keep_the_order_of_ties
    when: {op: top_k, dtype: [int8, uint8, int16, int32, float32]}
    output: {arithmetic: ties_in_any_order, of: indices}
    reason: Equal values come in any order, where ONNX and TFLite put the lowest position first.
    versions: *seen
  - name: nan_compares_as_greater
    when: {op: [greater, greater_equal], dtype: [float32, float16], has_nan: true}
    output: {arithmetic: nan_is_greater}
    reason: Greater and GreaterEqual negate the opposite comparison, and so hold beside NaN.
    versions: *seen
  - name: nan_and_the_least_int32_are_false
    when:
      - {op: cast, output_dtype: bool, has_nan: true}
      - {op: cast, output_dtype: bool, dtype: int32, least_input: -2147483648}
    output: {arithmetic: truth_from_magnitude}
    reason: A cast to bool asks whether the magnitude is above 0, which fails for NaN and for −2^31.
    versions: *seen
  - name: arg_min_forgets_what_came_before_nan
    when: {op: arg_min, dtype: float32, has_nan: true}
    output: {arithmetic: search_anew_after_nan}
    reason: Each NaN starts the search anew.
    versions: *seen
  - name: int8_negation_saturates
    when: {op: neg, dtype: int8, least_input: -128}
    output: {elements: {input: -128}, values: 127}
    reason: It negates in float32, so −128 gives 127, where integers wrap.
    versions: *seen
  - name: quantized_mean_loses_rows
    when: {op: mean, dtype: [int8, uint8], rank: 1..2, keep_dims: false, zero_point: "!= 0"}
    output: {arithmetic: rows_past_the_row_length}
    reason: >
      Where the means of an input with a zero point make a matrix with more rows than columns, the further rows are wrong.
      The means over the last two of three axes count as one column.
    versions: *seen
  - name: products_saturate_in_pairs
    when: {op: [conv, depthwise_conv, fully_connected], dtype: [int8, uint8], weights_dtype: int8, largest_weight: "> 64"}
    output: {arithmetic: shifted_pairs_may_saturate}
    reason: >
      On x86 without VNNI, and in a few grouped convolutions with it, products are added in pairs that saturate at 16
      bits. Weights of 7 bits avoid it.
    versions: *seen
  - name: softmax_gives_zeros_beside_nan
    when: {op: [softmax, axis_softmax, log_softmax], has_nan: true}
    output: {arithmetic: no_share_beside_nan}
    reason: NaN stays in its own place, and the rest of its row is 0, or −infinity in a `log_softmax`.
    versions: *seen
  - name: bilinear_spreads_non_finite_values
    when:
      - {op: resize_bilinear, dtype: float32, has_infinity: true}
      - {op: resize_bilinear, dtype: float32, has_nan: true}
    output: {arithmetic: blend_of_extreme_pixels}
    reason: A neighbour that is infinite or NaN gives NaN even where its weight is 0.
    versions: *seen
