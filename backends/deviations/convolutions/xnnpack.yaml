format: 2
deviations:
  - name: int4_accumulator_wraps_in_28_bits
    when: {op: fully_connected, weights_dtype: int4, dtype: int8, accumulator: ">= 2^27"}
    output: {arithmetic: accumulator_in_28_bits}
    reason: >
      Each int4 weight is used as the upper half of a byte, so the sum and the bias are 16 times as large until the
      end. From 2^27 they wrap in 32 bits.
    versions: ai-edge-litert 2.4.1
  - name: dynamic_range_matmul_needs_a_constant
    when: {op: batch_matmul, dtype: float32, weights_dtype: int8, constant_b: false}
    output: {values: [0]}
    reason: The delegate takes an int8 b that is no constant, but reads it only once, before it has values.
    versions: ai-edge-litert 2.4.1
