# Float images with channels first and stated padding, the only form that some libraries have. After: rows and planes
# with the wrong stride, and a constant fill that is taken for zero.
op: conv
matrix:
  dtype: float32
  layout: NCHW
  filter_layout: OIHW
  batch: 2
  size: [5, 7]
  channels: 3
  filters: 4
  kernel: [1, 3, [2, 4]]
  stride: [1, 2, [1, 3]]
  padding: [valid, 1, [[0, 2], [1, 0]], [[2, 1], [0, 2]]]
  pad_mode: [zero, constant]
  value: 0.3
cover: all
exclude:
  - {padding: valid, pad_mode: constant}
