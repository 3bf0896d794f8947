# Filters, biases and sizes that do not fit the input.
op: transpose_conv
cases:
  - name: channels_differ
    inputs: [{dtype: float32, shape: [1, 4, 4, 4]}, {dtype: float32, shape: [2, 3, 3, 3]}]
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
  - name: output_size_is_too_large
    attrs: {output_size: [20, 20]}
    inputs: [{dtype: float32, shape: [1, 4, 4, 4]}, {dtype: float32, shape: [2, 3, 3, 4]}]
    output: reject
  - name: padding_leaves_nothing
    attrs: {padding: 3}
    inputs: [{dtype: float32, shape: [1, 4, 4, 4]}, {dtype: float32, shape: [2, 3, 3, 4]}]
    output: reject
