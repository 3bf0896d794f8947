# DeepBoof's padding types under a convolution, in its layouts. After: padding that misses its weights, a flipped
# filter, and amounts on the wrong side.
op: conv
matrix:
  dtype: float32
  layout: channels_first
  filter_layout: OIHW
  batch: 1..2
  size: [[4, 5], [7, 3]]
  channels: 3
  filters: 2
  kernel: [3, [2, 3]]
  stride: [1, 2, [1, 3]]
  padding: [1, [[2, 0], [0, 1]], [[0, 1], [2, 0]]]
cover: 3
# Outputs worked out from the definition. With P for padding: P + 10 * 2 + 100, 2 + 10 * 6 + 100 and 6 + 10 * P + 100.
cases:
  - name: zero
    attrs: {padding: [[0, 0], [1, 1]], pad_mode: zero}
    inputs:
      - {dtype: float32, shape: [1, 1, 1, 2], layout: NCHW, data: [2, 6]}
      - {dtype: float32, shape: [1, 1, 1, 2], layout: OIHW, data: [1, 10]}
      - {dtype: float32, shape: [1], data: [100]}
    output: {shape: [1, 1, 1, 3], data: [120, 162, 106]}
  - name: constant
    attrs: {padding: [[0, 0], [1, 1]], pad_mode: constant, value: 3}
    inputs:
      - {dtype: float32, shape: [1, 1, 1, 2], layout: NCHW, data: [2, 6]}
      - {dtype: float32, shape: [1, 1, 1, 2], layout: OIHW, data: [1, 10]}
      - {dtype: float32, shape: [1], data: [100]}
    output: {shape: [1, 1, 1, 3], data: [123, 162, 136]}
  - name: edge
    attrs: {padding: [[0, 0], [1, 1]], pad_mode: edge}
    inputs:
      - {dtype: float32, shape: [1, 1, 1, 2], layout: NCHW, data: [2, 6]}
      - {dtype: float32, shape: [1, 1, 1, 2], layout: OIHW, data: [1, 10]}
      - {dtype: float32, shape: [1], data: [100]}
    output: {shape: [1, 1, 1, 3], data: [122, 162, 166]}
