# A window of thousands of floats. After: a 16-bit accumulator, a dropped row, a divisor that is off by a row.
op: l2_pool
matrix:
  size: [[112, 112]]
  channels: 4
  kernel: 112
