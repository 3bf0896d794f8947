# The output size under floor, ceil and ceil_trim, for every small width. After: a partial last window that is lost,
# kept when it starts in the padding, or divided by what ceil adds.
op: max_pool
matrix:
  dtype: [float32, int8]
  size: [[3, 2..6]]
  channels: 2
  kernel: [[2, 2..3]]
  stride: [[2, 2..3]]
  padding: [valid, [[0, 0], [1, 1]], [[1, 0], [0, 2]]]
  rounding: [floor, ceil, ceil_trim]
  pad_mode: [clipped, zero]
cover: all
exclude:
  - {padding: valid, pad_mode: zero}
  - {rounding: floor, pad_mode: zero}
  - {size: [3, 5], pad_mode: zero}
  - {dtype: int8, pad_mode: zero}
