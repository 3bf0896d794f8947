# A kernel of nearly a thousand floats. After: 16-bit inputs or accumulators, a dropped term.
op: depthwise_conv
matrix:
  size: [[32, 32]]
  channels: 8
  kernel: 31
