format: 2
deviations:
  - name: int4_accumulator_wraps_in_28_bits
    when: {op: fully_connected, weights_dtype: int4, dtype: int8, accumulator: ">= 2^27"}
    output: {arithmetic: accumulator_in_28_bits}
    reason: >
      Each int4 weight is used as the upper half of a byte, so the sum and the bias are 16 times as large until the
      end. From 2^27 they wrap in 32 bits.
    versions: ai-edge-litert 2.4.1
