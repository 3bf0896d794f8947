# Stated padding, output padding and dilation, in each layout. After: padding that is added instead of cut off, output
# padding at the wrong end, and I and O exchanged.
op: transpose_conv
matrix:
  dtype: [float32, int8, int16, uint8]
  layout: [channels_last, channels_first]
  filter_layout: [OHWI, HWOI, IOHW]
  size: [3, 4]
  channels: 3
  filters: [3, 2]
  kernel: [3, [2, 4]]
  stride: [2, [3, 2]]
  dilation: [1, 2, [1, 3]]
  padding: [valid, same_lower, 1, [[0, 2], [3, 0]], [[4, 0], [1, 5]]]
  output_padding: [0, 1, [2, 0]]
cover: 2
