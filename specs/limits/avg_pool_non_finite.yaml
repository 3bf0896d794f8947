# One infinity of each sign and one NaN. They must reach the outputs that read them, and no others.
op: [avg_pool, max_pool]
matrix:
  size: [7, 9]
  channels: 5
  kernel: 2..3
  padding: same
  values: non_finite
