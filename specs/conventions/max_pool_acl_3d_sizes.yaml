# Arm Compute Library's 3-D output sizes: (size + before + after - kernel) / stride + 1, rounded down or up. After: a
# partial last window that is lost, and one axis's parameters applied to another.
op: max_pool
matrix:
  dtype: [float32, int8, uint8]
  size: [[4, 5, 6], [5, 6, 4], [6, 4, 5]]
  channels: [3, 17]
  kernel: [3, [2, 3, 4]]
  stride: [2, [3, 2, 1], [1, 3, 2]]
  padding: [valid, [[1, 0], [0, 1], [1, 1]]]
  rounding: [floor, ceil]
cover: 3
# Outputs worked out from the definition.
cases:
  # (5 - 2) / 2 + 1 = 2.5 windows: (1, 2), (3, 4) and half of one, (5).
  - name: floor_drops_a_partial_window
    attrs: {kernel: [2, 1, 1], stride: [2, 1, 1]}
    inputs: [{dtype: float32, shape: [1, 5, 1, 1, 1], data: [1, 2, 3, 4, 5]}]
    output: {shape: [1, 2, 1, 1, 1], data: [2, 4]}
  - name: ceil_keeps_a_partial_window
    attrs: {kernel: [2, 1, 1], stride: [2, 1, 1], rounding: ceil}
    inputs: [{dtype: float32, shape: [1, 5, 1, 1, 1], data: [1, 2, 3, 4, 5]}]
    output: {shape: [1, 3, 1, 1, 1], data: [2, 4, 5]}
  # (2 - 3) / 2 + 1 = 0.5 windows.
  - name: ceil_lets_the_kernel_exceed_the_input
    attrs: {kernel: [1, 3, 1], stride: [1, 2, 1], rounding: ceil}
    inputs: [{dtype: float32, shape: [1, 1, 2, 1, 1], data: [-7, -4]}]
    output: {shape: [1, 1, 1, 1, 1], data: [-4]}
