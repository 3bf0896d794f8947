# Filters, biases and windows that do not fit the input.
op: depthwise_conv
cases:
  - name: channels_differ
    inputs: [{dtype: float32, shape: [1, 4, 4, 4]}, {dtype: float32, shape: [1, 3, 3, 6]}]
    output: reject
  - name: bias_is_short
    inputs:
      - {dtype: float32, shape: [1, 4, 4, 4]}
      - {dtype: float32, shape: [1, 3, 3, 4]}
      - {dtype: float32, shape: [3]}
    output: reject
  - name: kernel_passes_the_input
    inputs: [{dtype: float32, shape: [1, 4, 4, 4]}, {dtype: float32, shape: [1, 5, 5, 4]}]
    output: reject
