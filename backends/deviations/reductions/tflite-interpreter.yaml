format: 2
deviations:
  - name: mean_wraps_in_64_bits
    when: {op: mean, dtype: int64, sum_of_magnitudes: ">= 2^63"}
    output: {arithmetic: mean_of_wrapped_sum}
    reason: The sum of int64 values wraps before it is divided, although their mean fits.
    versions: &all ai-edge-litert 2.4.1, tensorflow 2.22.0
  - name: running_product_wraps
    when:
      - {op: reduce_prod, dtype: [int8, int16], partial_product: ">= 2^31"}
      - {op: reduce_prod, dtype: [int8, int16], unclamped: ">= 2^31"}
      - {op: reduce_prod, dtype: [int8, int16], least_multiplier: ">= 2^15"}
    output: {arithmetic: [wrapped_result, negative_shift_in_64_bits]}
    reason: >
      The running product is cast to int32 after each factor, so a large one may change its sign. From a multiplier of
      2^15 it is also shifted right by a negative amount.
    versions: *all
  - name: search_in_vectors_trips_over_nan
    when: {op: [arg_max, arg_min], has_nan: true, row_terms: ">= 4"}
    output: {arithmetic: any_position_beside_nan}
    reason: >
      Neighbours are searched in four lanes. A lane that has met only NaN spoils their comparison, and the result may
      be the position of a number that is not the extreme.
    versions: *all
