# DeepBoof's padding types under an average. After: clipped padding in the divisor, and other padding left out of it.
op: avg_pool
matrix:
  dtype: float32
  layout: channels_first
  batch: 1..2
  size: [[4, 5], [7, 3]]
  channels: 3
  kernel: [3, [3, 4]]
  stride: [1, 2, [1, 3]]
  padding: [1, [[2, 0], [0, 1]], [[0, 1], [2, 0]]]
  pad_mode: [clipped, zero, edge]
cover: 3
# Outputs worked out from the definition. With P for padding, the windows are (P, 2), (2, 6) and (6, P).
cases:
  - name: clipped
    attrs: {kernel: [1, 2], padding: [[0, 0], [1, 1]], pad_mode: clipped}
    inputs: [{dtype: float32, shape: [1, 1, 1, 2], layout: NCHW, data: [2, 6]}]
    output: {shape: [1, 1, 1, 3], data: [2, 4, 6]}
  - name: zero
    attrs: {kernel: [1, 2], padding: [[0, 0], [1, 1]], pad_mode: zero}
    inputs: [{dtype: float32, shape: [1, 1, 1, 2], layout: NCHW, data: [2, 6]}]
    output: {shape: [1, 1, 1, 3], data: [1, 4, 3]}
  - name: constant
    attrs: {kernel: [1, 2], padding: [[0, 0], [1, 1]], pad_mode: constant, value: 10}
    inputs: [{dtype: float32, shape: [1, 1, 1, 2], layout: NCHW, data: [2, 6]}]
    output: {shape: [1, 1, 1, 3], data: [6, 4, 8]}
  - name: edge
    attrs: {kernel: [1, 2], padding: [[0, 0], [1, 1]], pad_mode: edge}
    inputs: [{dtype: float32, shape: [1, 1, 1, 2], layout: NCHW, data: [2, 6]}]
    output: {shape: [1, 1, 1, 3], data: [2, 4, 6]}
