# Filters, biases and windows that do not fit the input.
op: conv
cases:
  - name: channels_differ
    inputs: [{dtype: float32, shape: [1, 4, 4, 4]}, {dtype: float32, shape: [2, 3, 3, 3]}]
    output: reject
  - name: more_channels_than_the_input
    inputs: [{dtype: float32, shape: [1, 4, 4, 4]}, {dtype: float32, shape: [2, 3, 3, 8]}]
    output: reject
  - name: groups_do_not_divide_the_filters
    inputs: [{dtype: float32, shape: [1, 4, 4, 4]}, {dtype: float32, shape: [3, 3, 3, 2]}]
    output: reject
  - name: bias_is_short
    inputs:
      - {dtype: float32, shape: [1, 4, 4, 4]}
      - {dtype: float32, shape: [2, 3, 3, 4]}
      - {dtype: float32, shape: [1]}
    output: reject
  - name: bias_is_long
    inputs:
      - {dtype: float32, shape: [1, 4, 4, 4]}
      - {dtype: float32, shape: [2, 3, 3, 4]}
      - {dtype: float32, shape: [3]}
    output: reject
  - name: kernel_passes_the_input
    inputs: [{dtype: float32, shape: [1, 4, 4, 4]}, {dtype: float32, shape: [2, 5, 5, 4]}]
    output: reject
  - name: dilation_passes_the_input
    attrs: {dilation: 2}
    inputs: [{dtype: float32, shape: [1, 4, 4, 4]}, {dtype: float32, shape: [2, 3, 3, 4]}]
    output: reject
  - name: filter_has_another_rank
    inputs: [{dtype: float32, shape: [1, 4, 4, 4]}, {dtype: float32, shape: [2, 3, 4]}]
    output: reject
  - name: reflect_is_too_long
    attrs: {padding: 4, pad_mode: reflect}
    inputs: [{dtype: float32, shape: [1, 4, 4, 4]}, {dtype: float32, shape: [2, 3, 3, 4]}]
    output: reject
