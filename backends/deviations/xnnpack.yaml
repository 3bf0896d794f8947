format: 2
include: [tflite-delegate.yaml, xnnpack-floats.yaml, "*/xnnpack.yaml"]
deviations:
  - name: mean_wraps_in_16_bits
    when: {op: mean, dtype: int8, row_terms: "> 8192"}
    variants: [avx2]
    output: {arithmetic: mean_in_16_bit_lanes}
    reason: >
      Neighbouring values are summed in 32 lanes of 16 bits, which are widened only after 512 values each. Stored
      values beyond ±64 can overflow them: 8,800 values of -126 lose 2^21 of their sum.
    versions: &seen ai-edge-litert 2.4.1

  - name: constant_scalar_loses_its_axes
    when: {op: [add, sub, mul], dtype: [int8, uint8], activation: "!= none", scalar_adds_axes: true}
    output: {arithmetic: shape_of_the_other_operand}
    reason: >
      With a fused activation and a constant of one element, the output takes the other operand's shape, even where the
      constant has more axes: [3] with [1, 1] gives [3], not [1, 3].
    versions: *seen

  - name: float16_nan_becomes_minus_infinity
    when:
      - {op: &clamping [conv, depthwise_conv, fully_connected], dtype: float16, activation: none, has_nan: true}
      - {op: *clamping, dtype: float16, activation: none, has_infinity: true}
      - {op: avg_pool, dtype: float16, activation: none, kernel: "> 1", has_nan: true}
      - {op: avg_pool, dtype: float16, activation: none, kernel: "> 1", has_infinity: true}
      - {op: batch_matmul, dtype: float16, has_nan: true}
      - {op: batch_matmul, dtype: float16, has_infinity: true}
    variants: [avx2, avx512]
    output: {arithmetic: [nan_to_lower_end, nan_as_minus_infinity]}
    reason: The float16 kernels turn NaN into the low end of their activation, which without one is −infinity.
    versions: *seen
