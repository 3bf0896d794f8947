format: 2
include: [openvino-cpu.yaml]
deviations:
  - name: quantized_sum_wraps
    when: {op: [add, mul], dtype: [int8, uint8]}
    output: {arithmetic: sum_cast_to_a_byte}
    reason: >
      QLinearAdd and QLinearMul cast their result with no rounding and no clamp: 100 + 100 gives −56, and half of all
      other results are 1 off.
    versions: &seen "2026.5.1"
  - name: quantized_result_is_cast_before_its_zero_point
    when:
      - {op: [leaky_relu, softmax], dtype: [int8, uint8]}
      - {op: avg_pool, dtype: [int8, uint8], dilation: 1}
    output: {arithmetic: result_cast_to_a_byte}
    reason: >
      QLinearAveragePool, QLinearLeakyRelu and QLinearSoftmax cast their result to 8 bits with no rounding, and only
      then add the zero point: with a zero point of 100, −50 becomes 127.
    versions: *seen
  - name: ceil_keeps_a_window_in_the_padding
    when:
      - {op: max_pool, rounding: ceil_trim}
      - {op: avg_pool, rounding: ceil_trim, dtype: [int8, uint8], dilation: 1}
    output: {arithmetic: window_in_the_padding_kept}
    reason: With `ceil_mode`, MaxPool and QLinearAveragePool keep a last window that starts past the input. ONNX drops it.
    versions: *seen
  - name: average_counts_what_ceil_adds
    when: {op: [avg_pool, l2_pool], dtype: float32, pad_mode: zero, overhang: "> 0"}
    output: {arithmetic: overhang_counted}
    reason: >
      With `count_include_pad`, the divisor also counts what `ceil_mode` adds beyond the padding. ONNX's text can be
      read so, but ONNX Runtime and PyTorch do not.
    versions: *seen
  - name: strided_1x1_is_padded_too_late
    when: {op: [conv, depthwise_conv], dtype: [int8, uint8], groups: 1, kernel: 1, stride: "> 1", padded: true, pad_mode: zero}
    output: {arithmetic: stride_before_padding}
    reason: A quantized 1×1 convolution has its stride moved before its padding, and gives an output of another size.
    versions: *seen
  - name: depthwise_with_a_scale_of_1_crashes
    when: {op: depthwise_conv, dtype: [int8, uint8], scale: 1, zero_point: "!= 0", depth_multiplier: "> 1"}
    status: crash
    symptom: SIGSEGV
    reason: It crashes on a quantized grouped convolution whose input has a zero point and a scale of exactly 1.
    versions: *seen
  - name: quantized_clip_misses_its_end
    when: {op: relu6, dtype: [int8, uint8]}
    output: {arithmetic: six_cut_toward_zero}
    reason: The clamp is moved before DequantizeLinear, and its upper end is cut toward zero as a stored value.
    versions: *seen
  - name: int16_with_a_scale_of_1_wraps
    when: {op: "!= dequantize", output_dtype: int16, output_scale: 1, unclamped: ">= 2^15"}
    output: {arithmetic: int16_result_wrapped}
    reason: QuantizeLinear to int16 with a scale of 1 becomes a plain cast, which does not saturate.
    versions: *seen
  - name: int16_range_overflows
    when: {op: [add, sub], dtype: int16, output_scale: ">= 2^112"}
    output: {values: 0}
    reason: The output's real range overflows float32, and every result is 0.
    versions: *seen
  - name: peepholes_are_ignored
    when: {op: lstm, dtype: float32}
    output: {arithmetic: peepholes_ignored, of: [output, new_hidden, new_cell]}
    reason: The LSTM takes peephole weights, and does not use them.
    versions: *seen
  - name: causal_mask_is_aligned_at_the_end
    when: {op: cached_attention, causal: true, queries: "!= new_keys"}
    output: {arithmetic: causal_from_the_last_key}
    reason: With past keys, the last query sees all keys. In ONNX, query i sees the past ones and the first i + 1 new ones.
    versions: *seen
  - name: scalar_gets_an_axis
    when: {op: [fill, broadcast_to], rank: 0}
    output: {shape: [1]}
    reason: Expand to an empty shape gives one axis.
    versions: *seen
  - name: erf_has_an_absolute_error
    when: {op: erf}
    output: {elements: {input: -0.6..0.6}, distance: {atol: 6e-7}}
    reason: It is 1 less a polynomial times an exponential, so small results lose their digits, and 1e-8 gives 0.
    versions: *seen
  - name: softplus_tail_is_noise
    when: {op: softplus, least_input: "< -1"}
    output: {elements: {input: -88..-1}, distance: {atol: 8e-6}}
    reason: A small result is off by about one float32 step of its input, which is 8e-6 below −64. Some are negative.
    versions: *seen
  - name: clip_loses_nan
    when: {op: clip, has_nan: true}
    output: {arithmetic: nan_as_least_input}
    reason: Clamp turns NaN into its lower end.
    versions: *seen
  - name: hard_sigmoid_of_nan_is_1
    when: {op: hard_sigmoid, has_nan: true}
    output: {arithmetic: nan_as_one}
    reason: Its clamp turns NaN into the upper end.
    versions: *seen
  - name: norm_loses_nan
    when: {op: l2_normalization, has_nan: true}
    output: {arithmetic: nan_norm_as_a_millionth}
    reason: The Max of the norm and its floor of 1e-6 loses NaN, so the row's numbers are multiplied by a million.
    versions: *seen
  - name: bilinear_spreads_across_channels
    when:
      - {op: resize_bilinear, dtype: float32, length: "> 1", has_infinity: true}
      - {op: resize_bilinear, dtype: float32, length: "> 1", has_nan: true}
    output: {arithmetic: blend_with_neighbouring_channels}
    reason: In an NHWC image, a value that is infinite or NaN also makes a neighbouring channel NaN.
    versions: *seen
  - name: constant_scalar_loses_its_axes
    when: {op: [sub, squared_difference], dtype: [int8, uint8], quantized: true, scalar_adds_axes: true}
    output: {arithmetic: shape_of_the_other_operand}
    reason: "A Sub of a dequantized constant of one element takes the other operand's shape: [5] with [1, 1] gives [5], not [1, 5]."
    versions: *seen
  - name: lookup_takes_scales_for_groups
    when: {op: embedding_lookup, scales_within_rows: true}
    status: [fail, crash]
    output: {arithmetic: scales_of_consecutive_groups}
    symptom: [SIGABRT, SIGSEGV]
    corrupts_memory: true
    reason: >
      A Gather from a dequantized table of two or three axes gives each scale to a run of consecutive values, whichever
      axis the scales are along. Where a row is not whole runs, the heap may be corrupted.
    versions: *seen
  - name: batch_normalization_overflows_float16
    when: {op: batch_normalization, dtype: float16}
    output: {arithmetic: folded_moments_overflow}
    reason: >
      The moments are folded into a factor and a shift in float16. Where the factor, or the mean times it, is beyond
      65,504, the result is infinite or NaN. Epsilon is rounded to float16 too, which shows beside a variance of 0.
    versions: *seen
