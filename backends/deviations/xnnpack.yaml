format: 1
include: [tflite-delegate.yaml]
deviations:
  - name: max_pool_loses_values_beside_nan
    when: {op: max_pool, dtype: float32, has_nan: true}
    variants: [avx2, sse4, sse4-qemu]
    reason: >
      The x86 kernel takes a tree of maximums, each of which answers NaN with its second operand. Depending on where
      the NaN lies, other values of the window are lost with it: the maximum of NaN and 1 is -inf.
    versions: &seen ai-edge-litert 2.4.1

  - name: depthwise_conv_spreads_non_finite_values
    when:
      - op: depthwise_conv
        depth_multiplier: 1
        terms: &padded [1, 2, 5, 6, 7, 8, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24]
        has_infinity: true
      - {op: depthwise_conv, depth_multiplier: 1, terms: *padded, has_nan: true}
      - {op: conv, channels: groups, depth_multiplier: 1, terms: *padded, has_infinity: true}
      - {op: conv, channels: groups, depth_multiplier: 1, terms: *padded, has_nan: true}
    reason: >
      Depthwise kernels have 3, 4, 9 or 25 taps. A smaller filter is filled up with zero weights, and the spare taps
      read the next windows' inputs, so an infinity or NaN outside a window makes its output NaN.
    versions: *seen

  - name: mean_wraps_in_16_bits
    when: {op: mean, dtype: int8, row_terms: "> 8192"}
    variants: [avx2]
    reason: >
      Neighbouring values are summed in 32 lanes of 16 bits, which are widened only after 512 values each. Stored
      values beyond ±64 can overflow them: 8,800 values of -126 lose 2^21 of their sum.
    versions: *seen

  - name: bilinear_spreads_non_finite_values
    when:
      - {op: resize_bilinear, dtype: float32, has_infinity: true}
      - {op: resize_bilinear, dtype: float32, has_nan: true}
    reason: It blends by a + (b - a) · t, which is NaN if a is infinite, or if t is 0 and b is not finite.
    versions: *seen

  - name: constant_scalar_loses_its_axes
    when: {op: [add, sub, mul], dtype: [int8, uint8], activation: "!= none", scalar_adds_axes: true}
    reason: >
      With a fused activation and a constant of one element, the output takes the other operand's shape, even where the
      constant has more axes: [3] with [1, 1] gives [3], not [1, 3].
    versions: *seen
