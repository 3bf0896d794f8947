format: 2
deviations:
  - name: int4_kernel_misreads_the_least_weight
    when:
      op: fully_connected
      dtype: float32
      weights_dtype: int4
      block_size: 0
      least_weight: -8
      output_channels: ">= 4"
      terms: ">= 32"
      odd_terms: false
    output: {arithmetic: least_int4_spills}
    reason: >
      The optimized dynamic-range kernel adds 7 to each weight and packs the results as unsigned halves of bytes. A
      weight of -8 becomes a byte of all ones, so it counts as 8, and so do up to two others that are packed beside it.
    versions: tensorflow 2.22.0
  - name: small_blocks_lose_their_scales
    when:
      - {op: fully_connected, block_size: "> 0", output_channels: "< 4"}
      - {op: fully_connected, block_size: "> 0", terms: "< 32"}
      - {op: fully_connected, block_size: "> 0", odd_terms: true}
    output: {arithmetic: bias_alone}
    reason: >
      Only the 4-bit kernel knows blocks. A layer that is too small for it is not refused, as LiteRT does, but runs with a
      scale of 0.
    versions: tensorflow 2.22.0
  - name: blocks_ignore_the_activation
    when: {op: fully_connected, block_size: "> 0", activation: "!= none", output_channels: ">= 4", terms: ">= 32", odd_terms: false}
    output: {arithmetic: unactivated}
    reason: The kernel for weights in blocks adds the bias and stops there.
    versions: tensorflow 2.22.0
