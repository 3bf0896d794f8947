format: 2
deviations:
  - name: channels_last_max_pool_counts_in_its_own_type
    when: {op: max_pool, dtype: [int8, uint8], layout: [NHWC, NDHWC], padded_pixels: "> 127"}
    status: error
    symptom: numeric_limits<integer_t>
    reason: >
      The channels-last kernel keeps each maximum's position in an integer as wide as the values, so it raises an error
      for an 8-bit image of over 127 pixels.
    versions: &seen "2.13.0"
  - name: gelu_overflows
    when: {op: gelu, dtype: float32, approximate: false, greatest_input: ">= 2^127"}
    output: {elements: {input: ">= 2^127"}, values: [inf, nan]}
    reason: oneDNN multiplies by 1 + erf before it halves, so the largest inputs give infinity, and infinity gives NaN.
    versions: *seen
  - name: hard_swish_overflows
    when: {op: hard_swish, dtype: float32, greatest_input: ">= 5.67e37"}
    output: {elements: {input: ">= 5.67e37"}, values: inf}
    reason: It multiplies by the gate before it divides by 6, so the largest inputs give infinity.
    versions: *seen
  - name: remainder_of_infinite_quotient_is_nan
    when: {op: floor_mod, dtype: float32, centred_input: ">= 2^-21", has_infinity: true}
    output: {arithmetic: remainder_of_infinite_quotient}
    reason: The vector kernel's `fmod` gives NaN where the quotient overflows. The scalar one does not.
    versions: *seen
  - name: transpose_conv_sums_in_float16
    when: {op: transpose_conv, dtype: float16, terms: "> 1"}
    output: {arithmetic: sum_in_16_bits}
    reason: The taps are added up in float16, so a partial sum beyond 65,504 makes a finite result infinite.
    versions: *seen
  - name: instance_normalization_overflows_float16
    when: {op: instance_normalization, dtype: float16, epsilon: "< 2.34e-10"}
    output: {arithmetic: reciprocal_deviation_in_float16}
    reason: Where 1 / √(variance + epsilon) is beyond float16, a channel gives NaN. A constant one should give its bias.
    versions: *seen
