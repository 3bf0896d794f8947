# Windows that do not fit the input.
op: [max_pool, avg_pool, l2_pool]
cases:
  - name: kernel_passes_the_input
    attrs: {kernel: 5}
    inputs: [{dtype: float32, shape: [1, 4, 4, 4]}]
    output: reject
  - name: dilation_passes_the_input
    attrs: {kernel: 3, dilation: 2}
    inputs: [{dtype: float32, shape: [1, 4, 4, 4]}]
    output: reject
  - name: window_holds_only_padding
    attrs: {kernel: 2, padding: 2}
    inputs: [{dtype: float32, shape: [1, 4, 4, 4]}]
    output: reject
  - name: kernel_has_another_rank
    attrs: {kernel: [2, 2, 2]}
    inputs: [{dtype: float32, shape: [1, 4, 4, 4]}]
    output: reject
