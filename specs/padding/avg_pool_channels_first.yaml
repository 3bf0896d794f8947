# Float images with channels first and stated padding, the only form that some libraries have. After: rows and planes
# with the wrong stride, and each kind of fill at the borders.
op: avg_pool
matrix:
  dtype: float32
  layout: NCHW
  batch: 2
  size: [5, 7]
  channels: 3
  kernel: [3, [3, 4], [5, 3]]
  stride: [1, 2, [1, 3]]
  padding: [1, [[0, 2], [1, 0]], [[2, 1], [0, 2]]]
  pad_mode: [clipped, zero, constant]
  value: 0.3
cover: all
