# The 16-bit floats, summed in float32 and rounded once. After: partial sums that are kept in the narrow type, and a
# bias that is added after the rounding.
op: [conv, transpose_conv]
matrix:
  dtype: [float16, bfloat16]
  layout: [channels_last, channels_first]
  size: [[7], [5, 6]]
  channels: [1, 3, 16, 35]
  filters: [1, 5, 16]
  kernel: [1, 3]
  stride: [1, 2]
  padding: [valid, same]
  bias: [true, false]
cover: 2
