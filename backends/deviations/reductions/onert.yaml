format: 2
deviations:
  - name: search_reads_int8_as_uint8
    when: {op: [arg_max, arg_min], dtype: int8, least_input: "< 0", greatest_input: ">= 0"}
    output: {arithmetic: search_of_unsigned_bytes}
    reason: int8 values are compared as uint8, so every negative one counts as greater than 127.
    versions: &seen 0.1.0
  - name: sum_is_not_clamped
    when: {op: sum, dtype: uint8, saturates: true}
    output: {arithmetic: [unclamped_bytes, stored_total_in_32_bits]}
    reason: A sum beyond the output's range is cast to uint8, so -7 comes out as 249.
    versions: *seen
  - name: norm_overflows
    when: {op: l2_normalization, dtype: float32, sum_of_squares: "> 3.4028234e38"}
    output: {arithmetic: squares_of_a_row_in_float32}
    reason: The squares are summed in float32. Once that overflows, as it does for one value of 2^64, the row becomes 0.
    versions: *seen
  - name: squares_wrap_in_32_bits
    when: {op: l2_normalization, dtype: [int8, uint8], sum_of_squares: ">= 2^31"}
    output: {arithmetic: integer_squares_in_32_bits}
    reason: The squares are summed in 32 bits, which 33,026 values of 255 exceed. A negative sum counts as 1.
    versions: *seen
