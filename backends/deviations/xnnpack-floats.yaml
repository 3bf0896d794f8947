# Of XNNPACK's float kernels, which LiteRT and ExecuTorch both call.
format: 2
deviations:
  - name: max_pool_loses_values_beside_nan
    when: {op: max_pool, dtype: float32, has_nan: true}
    variants: [avx2, avx512, sse4, sse4-qemu]
    output: {arithmetic: any_tap_beside_nan}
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
    output: {arithmetic: spare_taps_read_next_windows}
    reason: >
      Depthwise kernels have 3, 4, 9 or 25 taps. A smaller filter is filled up with zero weights, and the spare taps
      read the next windows' inputs, so an infinity or NaN outside a window makes its output NaN.
    versions: *seen

  - name: logistic_of_huge_inputs_is_nan
    when: {op: logistic, dtype: float32, centred_input: ">= 3e26"}
    variants: [avx512]
    output: {elements: {input: [-2.36e38..-3e26, 3e26..2.36e38]}, values: nan}
    reason: >
      The AVX-512 kernel does not clamp its input. From a magnitude of about 5.6e26, what its range reduction leaves
      over is so large that the polynomial overflows, and infinity over infinity is NaN.
    versions: *seen
    link: https://github.com/tensorflow/tensorflow/issues/118391

  - name: bilinear_spreads_non_finite_values
    when:
      - {op: resize_bilinear, dtype: float32, centred_input: ">= 2^126"}
      - {op: resize_bilinear, dtype: float32, has_nan: true}
    output: {arithmetic: blend_of_extreme_pixels}
    reason: >
      It blends by a + (b - a) · t, which is NaN if a is infinite or if t is 0 and b is not finite, and may overflow.
    versions: *seen
