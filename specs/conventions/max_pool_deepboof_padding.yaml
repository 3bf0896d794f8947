# DeepBoof's padding types under a maximum. After: padding that wins when it is clipped or loses when it is not,
# infinity in place of the largest float, and amounts on the wrong side.
op: max_pool
matrix:
  dtype: float32
  layout: channels_first
  batch: 1..2
  size: [[4, 5], [7, 3]]
  channels: 3
  kernel: [3, [3, 4]]
  stride: [1, 2, [1, 3]]
  padding: [1, [[2, 0], [0, 1]], [[0, 1], [2, 0]]]
  pad_mode: [clipped, zero, max_negative, edge]
  values: [random, negative]
cover: 3
# Outputs worked out from the definition. With P for padding, the windows are (P, -3), (-3, -5) and (-5, P).
cases:
  - name: clipped
    attrs: {kernel: [1, 2], padding: [[0, 0], [1, 1]], pad_mode: clipped}
    inputs: [{dtype: float32, shape: [1, 1, 1, 2], layout: NCHW, data: [-3, -5]}]
    output: {shape: [1, 1, 1, 3], data: [-3, -3, -5]}
  - name: zero
    attrs: {kernel: [1, 2], padding: [[0, 0], [1, 1]], pad_mode: zero}
    inputs: [{dtype: float32, shape: [1, 1, 1, 2], layout: NCHW, data: [-3, -5]}]
    output: {shape: [1, 1, 1, 3], data: [0, -3, 0]}
  - name: constant
    attrs: {kernel: [1, 2], padding: [[0, 0], [1, 1]], pad_mode: constant, value: -4}
    inputs: [{dtype: float32, shape: [1, 1, 1, 2], layout: NCHW, data: [-3, -5]}]
    output: {shape: [1, 1, 1, 3], data: [-3, -3, -4]}
  - name: max_negative
    attrs: {kernel: [1, 2], padding: [[0, 0], [1, 1]], pad_mode: max_negative}
    inputs: [{dtype: float32, shape: [1, 1, 1, 2], layout: NCHW, data: [-3, -5]}]
    output: {shape: [1, 1, 1, 3], data: [-3, -3, -5]}
  - name: max_positive
    attrs: {kernel: [1, 2], padding: [[0, 0], [1, 1]], pad_mode: max_positive}
    inputs: [{dtype: float32, shape: [1, 1, 1, 2], layout: NCHW, data: [-3, -5]}]
    output: {shape: [1, 1, 1, 3], data: [3.4028234e38, -3, 3.4028234e38]}
  - name: edge
    attrs: {kernel: [1, 2], padding: [[0, 0], [1, 1]], pad_mode: edge}
    inputs: [{dtype: float32, shape: [1, 1, 1, 2], layout: NCHW, data: [-3, -5]}]
    output: {shape: [1, 1, 1, 3], data: [-3, -3, -5]}
  # The first window holds padding alone, which shows its value.
  - name: max_negative_is_finite
    attrs: {kernel: 1, padding: [[1, 0], [0, 0]], pad_mode: max_negative}
    inputs: [{dtype: float32, shape: [1, 1, 1, 1], layout: NCHW, data: [7]}]
    output: {shape: [1, 1, 2, 1], data: [-3.4028234e38, 7]}
