format: 2
deviations:
  - name: transpose_conv_narrow_bias_narrows_the_sum
    when: {op: transpose_conv, dtype: int16, bias: int32, accumulator: ">= 2^31"}
    output: {arithmetic: wrapped_accumulator}
    reason: The accumulator has the bias's type, so beside an int32 bias more than 516 int16 products can wrap.
    versions: ai-edge-litert 2.4.1, tensorflow 2.22.0
