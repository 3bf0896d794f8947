format: 2
deviations:
  - name: extreme_loses_values_beside_nan
    when: {op: [reduce_max, reduce_min], has_nan: true}
    output: {arithmetic: any_term_beside_nan}
    reason: >
      Each lane of a vector forgets what it held when it meets NaN. So a row with NaN may give neither NaN nor the
      extreme of its numbers.
    versions: &seen ai-edge-litert 2.4.1
  - name: sum_wraps_in_16_bits
    when: {op: sum, dtype: int8, row_terms: "> 8192"}
    variants: [avx2]
    output: {arithmetic: sum_in_16_bit_lanes}
    reason: As in a mean, values are summed in 32 lanes of 16 bits, which are widened only after 512 values each.
    versions: *seen
