format: 2
deviations:
  - name: norm_overflows
    when: {op: l2_normalization, dtype: float32, sum_of_squares: "> 3.4028234e38"}
    output: {arithmetic: squares_of_a_row_in_float32}
    reason: The squares are summed in float32. Once that overflows, as it does for one value of 2^64, the row becomes 0.
    versions: 2.22.0
  - name: top_k_is_unordered_beside_nan
    when: {op: top_k, has_nan: true}
    output: {of: [values, indices], arithmetic: any_order_beside_nan}
    reason: NaN compares as neither less nor greater, so a row that holds one may come out in any order.
    versions: 2.22.0
  - name: mean_wraps_in_64_bits
    when: {op: mean, dtype: int64, sum_of_magnitudes: ">= 2^63"}
    output: {arithmetic: mean_of_wrapped_sum}
    reason: The sum of int64 values wraps before it is divided, although their mean fits.
    versions: 2.22.0
  - name: float16_is_summed_in_float16
    when: {op: [sum, mean], dtype: float16, terms: ">= 2"}
    output: {arithmetic: partial_sums_in_float16}
    reason: >
      Each partial sum is rounded to float16, so a sum of 4,099 values that is -16,592 comes out as -16,384, and the
      mean of eight values near 25,000 is infinite. Where partial sums overflow in both directions, it is NaN.
    versions: 2.22.0
  - name: top_k_ranks_subnormals_as_zeros
    when: {op: top_k, dtype: float32}
    output: {arithmetic: subnormals_tie, of: [values, indices]}
    reason: Subnormals are flushed in the comparison alone, so of −1e-45 and 7e-40 the first is given as the greater.
    versions: 2.22.1
