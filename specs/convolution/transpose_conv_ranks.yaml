# One and three spatial axes. After: depth taken for height, and a stride or padding that is applied to the wrong axis.
op: transpose_conv
matrix:
  dtype: [float32, int8]
  batch: [1, 2]
  size: [[7], [2, 3, 4], [3, 1, 2]]
  channels: [1, 5]
  filters: 3
  kernel: [2, 3, [1, 2, 4]]
  stride: [1, 2, [3, 1, 2]]
  dilation: [1, 2]
  padding: [valid, same, 1]
  layout: [channels_last, channels_first]
  filter_layout: [OHWI, HWOI, IOHW]
cover: 2
