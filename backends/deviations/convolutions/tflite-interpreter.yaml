format: 2
deviations:
  - name: transpose_conv_narrow_bias_narrows_the_sum
    when: {op: transpose_conv, dtype: int16, bias: int32, accumulator: ">= 2^31"}
    output: {arithmetic: wrapped_accumulator}
    reason: The accumulator has the bias's type, so beside an int32 bias more than 516 int16 products can wrap.
    versions: ai-edge-litert 2.4.1, tensorflow 2.22.0
  - name: int16_depthwise_does_not_unpack_int4
    when: {op: depthwise_conv, dtype: int16, weights_dtype: int4}
    output: {arithmetic: packed_weights_read_as_int8}
    output_varies: true
    reason: The int16 kernel is given int4 weights as they are packed. It reads them as int8, and as far again past their end.
    versions: ai-edge-litert 2.4.1, tensorflow 2.22.0
  - name: dynamic_matmul_mixes_up_batches
    when: {op: batch_matmul, dtype: float32, weights_dtype: int8, batch_axes: ">= 2"}
    output: {arithmetic: batch_indices_added}
    reason: >
      The kernel finds a matrix's input scales, zero points and sums of weights by adding its batch indices, without
      their strides. With two batch axes longer than 1, most matrices get those of another.
    versions: ai-edge-litert 2.4.1, tensorflow 2.22.0
