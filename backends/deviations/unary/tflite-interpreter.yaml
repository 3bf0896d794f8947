format: 2
deviations:
  - name: int16_table_wraps
    when: {op: [exp, log, gelu], dtype: int16}
    output: {arithmetic: table_in_16_bits}
    reason: >
      The slope between two knots is kept in 16 bits, and wraps where they are 32,768 or more apart, as those of log
      around 0 can be. A knot whose correction overflows float32 is NaN, and becomes 0.
    versions: &both ai-edge-litert 2.4.1, tensorflow 2.22.1
  - name: sqrt_casts_before_clamping
    when: {op: sqrt, quantized: true, unclamped: ">= 2147483000"}
    output: {arithmetic: root_cast_to_int32}
    reason: The root over the output's scale is cast to int32 before it is clamped.
    versions: *both
  - name: uint8_gelu_casts_before_clamping
    when: {op: gelu, dtype: uint8, unclamped: ">= 2147483000"}
    output: {arithmetic: result_cast_to_int32}
    reason: A table's entry is cast to int32 before it is clamped, so one far above the output's range becomes its least.
    versions: *both
