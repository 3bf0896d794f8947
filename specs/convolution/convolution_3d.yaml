# Three spatial axes, as LiteRT has them. After: axes in the wrong order, and a bias or an activation that is left out.
op: [conv, transpose_conv]
matrix:
  batch: [1, 2]
  size: [[5, 6, 7], [6, 3, 5]]
  channels: [1, 5]
  filters: [1, 9]
  kernel: [1, 2, [3, 1, 2], [1, 2, 3]]
  stride: [1, 2, [3, 1, 2], [1, 2, 3]]
  dilation: [1, [2, 1, 1], [1, 2, 1]]
  padding: [valid, same]
  bias: [true, false]
  activation: [none, relu6]
cover: 2
