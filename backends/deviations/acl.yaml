format: 2
deviations:
  - name: padding_ignores_the_zero_point
    when: {op: avg_pool, quantized: true, spatial_rank: 2, pad_mode: zero, padded: true, zero_point: "!= 0"}
    output: {arithmetic: padded_with_stored_zero}
    reason: >
      Padding that counts in a quantized average adds the stored value 0 to the sum, and not the zero point, which
      stands for the real 0. The 3-D layer and uint8 NHWC refuse such a case; int8 NHWC and NCHW answer it.
    versions: "24.11"

  - name: window_starts_past_the_input
    when:
      op: avg_pool
      layout: NHWC
      pad_mode: zero
      gap: "> 0"
      pad_before_height: < kernel_height
      pad_after_height: < kernel_height
      pad_before_width: < kernel_width
      pad_after_width: < kernel_width
    status: [crash, fail, timeout]
    output: {arithmetic: unset_past_the_input}
    symptom: [SIGSEGV, SIGBUS]
    reason: >
      Under ceil the last window may start inside the end padding. The NHWC kernels subtract its padding from its
      size in unsigned arithmetic, which wraps, and gather that many pointers on the stack. Only padding as large as
      the kernel is kept away from them.
    versions: "24.11"

  - name: wide_stride_leaves_columns_unwritten
    when:
      op: [avg_pool, max_pool]
      quantized: true
      layout: NCHW
      kernel_height: [2, 3]
      kernel_width: kernel_height
      stride_width: ">= 3"
      output_width: ">= 2"
    output: {arithmetic: one_column_for_each_vector_step}
    reason: >
      From a stride of 3, a 2×2 or 3×3 window goes to the general kernel, which writes one column for each step. The
      steps are still those of the special kernels, 15 or 14 columns, so the columns between them are never written.
    versions: "24.11"

  - name: l2_of_zeros_is_nan
    when: {op: l2_pool, layout: NDHWC, channels: ">= 4", has_zero_window: true}
    output: {elements: [{expected: "< 2^-63"}, {expected: ">= 2^62"}], values: nan}
    reason: >
      For channels that it takes four at a time, the 3-D kernel finds the root as the reciprocal of an estimated
      reciprocal root. Refining that estimate multiplies 0 by infinity where the squares sum to either.
      Left-over channels are right.
    versions: "24.11"
