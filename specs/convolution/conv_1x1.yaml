# A dense sweep of pointwise convolutions, which libraries turn into a matrix product. After: leftover rows, columns
# and depths of its tiles, and a stride that the shortcut ignores.
op: conv
matrix:
  dtype: [float32, int8]
  size: [[1, 1], [1, 5], [3, 2], [3, 5]]
  channels: [1, 3, 4, 8, 17]
  filters: [2, 3, 4, 5, 9]
  kernel: 1
  stride: 1..2
  per_channel: true
cover: all
exclude:
  - {dtype: float32, stride: 2}
