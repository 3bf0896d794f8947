format: 2
deviations:
  - name: norm_overflows
    when: {op: l2_normalization, dtype: float32, sum_of_squares: "> 3.4028234e38"}
    output: {arithmetic: squares_of_a_row_in_float32}
    reason: The squares are summed in float32. Once that overflows, as it does for one value of 2^64, the row becomes 0.
    versions: tflite-micro 0.dev20261023182759, ai-edge-litert 2.4.1, tensorflow 2.22.0
