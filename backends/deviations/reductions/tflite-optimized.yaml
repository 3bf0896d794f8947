format: 2
deviations:
  - name: product_of_one_factor_is_copied
    when: {op: reduce_prod, dtype: [int8, int16], terms: 1}
    output: {arithmetic: lone_factor_copied}
    reason: Where the reduced axes all have length 1, the stored values are copied, and not taken to the output's scale.
    versions: &all ai-edge-litert 2.4.1, tensorflow 2.22.0
  - name: sum_casts_before_clamping
    when:
      - {op: sum, dtype: [int8, uint8, int16], accumulator: ">= 2^31"}
      - {op: sum, dtype: [int8, uint8, int16], unclamped: ">= 2^31"}
    output: {arithmetic: stored_total_in_32_bits}
    reason: >
      The sum is kept in 32 bits, and the scaled sum is cast to int32 before it is clamped. On x86 whatever does not
      fit becomes -2^31.
    versions: *all
  - name: extreme_of_truth_values_fails
    when: {op: [reduce_max, reduce_min], dtype: bool, terms: "> 1"}
    status: error
    symptom: ReduceGeneric
    reason: The kernel is prepared for bool, as the reference kernel is. But its loop over bool knows only REDUCE_ANY and REDUCE_ALL.
    versions: *all
