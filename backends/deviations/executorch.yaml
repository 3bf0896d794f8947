format: 2
deviations:
  - name: integer_remainder_has_the_wrong_sign
    when: {op: floor_mod, dtype: [int8, int16, int32, int64]}
    output: {arithmetic: remainder_with_the_sign_of_the_dividend}
    reason: "`remainder` of integers has the sign of the dividend, as `fmod` has: −1 by 3 gives −1, where PyTorch gives 2."
    versions: &seen "1.4.1"
  - name: remainder_traps
    when: {op: floor_mod, dtype: [int32, int64], quotient_overflows: true}
    status: crash
    symptom: SIGFPE
    reason: The remainder of the least integer by −1 traps on x86, where PyTorch gives 0.
    versions: *seen
  - name: floor_of_a_quotient_is_not_whole
    when: {op: floor_div, dtype: float32}
    output: {arithmetic: quotient_not_made_whole}
    reason: It leaves out PyTorch's last rounding, so a result may be 6.9999995, which a cast makes 6.
    versions: *seen
  - name: integers_are_added_in_float32
    when: {op: [sum, add_n], dtype: [int32, int64]}
    output: {arithmetic: integers_added_in_float32}
    reason: A sum of integers is a float32, so it loses its low bits from 2^24 on.
    versions: *seen
  - name: integer_square_is_a_float
    when: {op: squared_difference, dtype: int32}
    output: {arithmetic: square_cast_from_a_float}
    reason: A power of integers is cast from a float, so one that overflows gives −2^31, where PyTorch wraps.
    versions: *seen
  - name: hard_swish_overflows
    when: {op: hard_swish, dtype: float32, greatest_input: ">= 5.67e37"}
    output: {elements: {input: ">= 5.67e37"}, values: inf}
    reason: It multiplies by the gate before it divides by 6, so the largest inputs give infinity.
    versions: *seen
  - name: max_pool_skips_nan
    when: {op: max_pool, has_nan: true}
    output: {arithmetic: later_nan_skipped}
    reason: NaN is passed over unless it is the window's first value. PyTorch keeps it.
    versions: *seen
  - name: channels_last_resize_fails
    when: {op: resize_nearest, half_pixel_centers: true, length: "> 1"}
    status: error
    symptom: different dim orders
    reason: A `nearest-exact` resize of a channels-last tensor exports, and then fails a check as it runs.
    versions: *seen
  - name: long_16_bit_rows_get_wrong_moments
    when: {op: layer_normalization, dtype: [float16, bfloat16], terms: ">= 256"}
    output: {arithmetic: memory_misread}
    reason: >
      From 256 values on, the mean and the variance are taken of pairs of values read as one float32. A float16 row of
      variance 0.36 is divided as if that were 0.00001.
    versions: *seen
  - name: channels_last_copied_padding_fails
    when: {op: [conv, depthwise_conv, max_pool], pad_mode: [edge, reflect], layout: NHWC, padded: true, channels: "> 1"}
    status: error
    symptom: [different dim orders, default or channels last dim order]
    reason: Replicated or reflected padding of a channels-last tensor exports, and then fails a check as it runs.
    versions: *seen
