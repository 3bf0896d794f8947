format: 2
deviations:
  - name: int4_kernel_misreads_the_least_weight
    when:
      op: fully_connected
      dtype: float32
      weights_dtype: int4
      least_weight: -8
      output_channels: ">= 4"
      terms: ">= 32"
      odd_terms: false
    output: {arithmetic: least_int4_spills}
    reason: >
      The optimized dynamic-range kernel adds 7 to each weight and packs the results as unsigned halves of bytes. A
      weight of -8 becomes a byte of all ones, so it counts as 8, and so do up to two others that are packed beside it.
    versions: tensorflow 2.22.0
