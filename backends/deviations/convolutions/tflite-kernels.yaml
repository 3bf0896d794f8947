format: 2
deviations:
  - name: weighted_left_shift_wraps
    when:
      - {op: transpose_conv, dtype: [int8, uint8], multiplier: ">= 1", shifted_accumulator: ">= 2^31"}
      - {op: transpose_conv, dtype: int16, bias: int32, multiplier: ">= 1", shifted_accumulator: ">= 2^31"}
      - {op: [conv, depthwise_conv], dtype: uint8, bias: none, multiplier: ">= 1", shifted_accumulator: ">= 2^31"}
    output: {arithmetic: [wrapped_left_shift, emptied_left_shift]}
    reason: A multiplier of 1 or more starts with a left shift in 32 bits, which wraps.
    versions: &all tflite-micro 0.dev20261023182759, ai-edge-litert 2.4.1, tensorflow 2.22.0
  - name: transpose_conv_wide_result_wraps
    when:
      - {op: transpose_conv, dtype: int16, bias: [int64, none], unclamped: ">= 2^31"}
      - {op: transpose_conv, dtype: int16, bias: [int64, none], multiplier: ">= 2^15"}
    output: {arithmetic: [wrapped_result, negative_shift_in_64_bits]}
    reason: >
      A result that is rescaled in 64 bits is cast to int32 before it is clamped. From a multiplier of 2^15, the
      accumulator is also shifted right by a negative amount.
    versions: *all
