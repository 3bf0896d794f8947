format: 2
deviations:
  - name: norm_overflows
    when: {op: l2_normalization, dtype: float32, sum_of_squares: "> 3.4028234e38"}
    output: {arithmetic: squares_of_a_row_in_float32}
    reason: The squares are summed in float32. Once that overflows, as it does for one value of 2^64, the row becomes 0.
    versions: &all tflite-micro 0.dev20261023182759, ai-edge-litert 2.4.1, tensorflow 2.22.0
  - name: squares_wrap_in_32_bits
    when: {op: l2_normalization, dtype: [int8, uint8], sum_of_squares: ">= 2^31"}
    output: {arithmetic: integer_squares_in_32_bits}
    reason: The squares are summed in 32 bits, which 33,026 values of 255 exceed. A negative sum counts as 1.
    versions: *all
