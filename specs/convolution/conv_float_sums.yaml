# As many float products as in a network's last convolutions. After: 16-bit inputs or accumulators, a dropped term.
op: conv
matrix:
  size: [[4, 4]]
  channels: 512
  kernel: 3
  filters: 8
  padding: same
