# A window of thousands of floats. After: 16-bit inputs or accumulators, a dropped term or row, a wrong divisor.
op: avg_pool
matrix:
  size: [[112, 112]]
  channels: 8
  kernel: 112
  values: [random, negative]
