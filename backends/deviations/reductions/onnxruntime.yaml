format: 2
deviations:
  - name: extreme_keeps_some_nan
    when: {op: [reduce_max, reduce_min], has_nan: true}
    output: {arithmetic: any_term_beside_nan}
    reason: Whether a row with NaN gives NaN depends on where in a vector that lies, and on which axes are reduced.
    versions: &seen "1.32.0"
  - name: integers_are_totalled_in_float64
    when:
      - {op: sum, dtype: int32, sum_of_magnitudes: ">= 2^31"}
      - {op: [sum, mean], dtype: int64, sum_of_magnitudes: ">= 2^53"}
      - {op: reduce_prod, dtype: int32, partial_product: ">= 2^31"}
      - {op: reduce_prod, dtype: int64, partial_product: ">= 2^53"}
    output: {arithmetic: total_in_float64}
    reason: >
      Integers are added and multiplied as float64, so an int64 result loses its low bits from 2^53 on. A result beyond
      the type saturates, where TFLite's and TensorFlow's wrap.
    versions: *seen
  - name: norm_overflows
    when: {op: l2_normalization, dtype: float32, sum_of_squares: "> 3.4028234e38"}
    output: {arithmetic: squares_of_a_row_in_float32}
    reason: The squares are summed in float32. Once that overflows, as it does for one value of 2^64, the row becomes 0.
    versions: *seen
  - name: top_k_is_unordered_beside_nan
    when: {op: top_k, has_nan: true}
    output: {of: [values, indices], arithmetic: any_order_beside_nan}
    reason: NaN compares as neither less nor greater, so a row that holds one may come out in any order.
    versions: *seen
