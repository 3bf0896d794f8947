# Faults in the code that all of TFLite's kernels share: Micro's, the reference ones and the optimized ones.
format: 1
deviations:
  - name: quantize_casts_before_clamping
    when:
      - {op: quantize, dtype: float32, unclamped: ">= 2^31"}
      - {op: quantize, dtype: float32, has_nan: true}
    reason: >
      The rounded quotient is cast to int32 before it is clamped. On x86 whatever does not fit becomes -2^31, so +inf
      and 2^32 give -128 with zero point 0, and a negative zero point wraps that around to 127.
    versions: &all tflite-micro 0.dev20261023182759, ai-edge-litert 2.4.1, tensorflow 2.22.0
  - name: left_shift_wraps
    when:
      - {op: [mul, quantize, leaky_relu], multiplier: ">= 1", shifted_accumulator: ">= 2^31"}
      - {op: [conv, depthwise_conv], bias: int32, multiplier: ">= 1", shifted_accumulator: ">= 2^31"}
      - {op: [conv, depthwise_conv], dtype: int8, multiplier: ">= 1", shifted_accumulator: ">= 2^31"}
    reason: >
      A multiplier of 1 or more starts with a left shift in 32 bits, which wraps: int16 20000 × 20000 × 4 gives -32768.
    versions: *all
  - name: sum_multiplier_of_one_or_more
    when:
      - {op: [add, sub], dtype: [int8, uint8], multiplier: ">= 2^19"}
      - {op: [add, sub], dtype: int16, multiplier: ">= 2^14"}
    status: [crash, fail]
    reason: >
      The sum can only be shifted right. Where the output's scale is so fine that its multiplier reaches 1, a check
      aborts the process; the full interpreter's sub lacks the check, and shifts by a negative amount.
    versions: *all
  - name: squares_overflow
    when: {op: l2_pool, activation: [none, relu], unclamped: ">= 2^64"}
    reason: The squares are summed in float32, and overflow although their root mean would fit.
    versions: *all
