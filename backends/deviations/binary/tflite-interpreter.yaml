format: 2
deviations:
  - name: int16_order_ignores_scales
    when: {op: [less, less_equal, greater, greater_equal], dtype: int16, quantized: true}
    output: {arithmetic: stored_values_compared}
    reason: The int16 kernel compares the stored values, although the two operands may differ in scale.
    versions: &all ai-edge-litert 2.4.1, tensorflow 2.22.0
  - name: plain_int16_is_never_unequal
    output_varies: true
    when: {op: not_equal, dtype: int16, quantized: false}
    output: {elements: {index: ">= 0"}}
    reason: Plain int16 goes to the quantized kernel, which leaves the output unwritten.
    versions: *all
  - name: integer_power_casts_from_float64
    when: {op: pow, power_overflows: true}
    output: {arithmetic: power_cast_from_float64}
    reason: The power is taken in float64 and cast to int32, so on x86 one that does not fit becomes -2^31.
    versions: *all
  - name: remainder_traps
    when: {op: floor_mod, dtype: [int32, int64], quotient_overflows: true}
    status: crash
    symptom: SIGFPE
    reason: The least integer modulo -1 is 0, but x86's division traps, because the quotient does not fit.
    versions: *all
  - name: int16_equality_only_shifts_right
    when:
      - {op: [equal, not_equal], dtype: int16, scale: ">= 1"}
      - {op: [equal, not_equal], dtype: int16, b_scale: ">= 1"}
    status: [crash, fail]
    output: {arithmetic: operands_shifted_right_only}
    symptom: SIGABRT
    reason: The rescaling step can only shift right. From a scale of 1 a check aborts, or the count is negative.
    versions: *all
  - name: square_multiplier_of_one_or_more
    when: {op: squared_difference, dtype: int8, multiplier: ">= 2^20"}  # that of the square is then 1 or more
    status: crash
    symptom: SIGABRT
    reason: The multiplier of the square must be below 1, and a check aborts the process as the node is prepared.
    versions: *all
  - name: add_n_clamps_each_partial_sum
    when: {op: add_n, dtype: float32, inputs: "> 2", has_infinity: true}
    output: {arithmetic: partial_sums_held_finite}
    reason: >
      An infinite partial sum becomes the largest float, which later terms then change: infinity + 1 − 1e38 gives 2.4e38,
      and infinity + 1 − infinity is not NaN.
    versions: ai-edge-litert 2.4.1, tensorflow 2.22.0
