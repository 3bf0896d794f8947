# What padding holds, and whether it takes part, for every type and layout. After: padding that wins a maximum or
# enters a divisor when it should not, or fails to when it should.
op: l2_pool
matrix:
  dtype: float32
  layout: [channels_last, channels_first]
  size: [5, 6]
  channels: 3
  kernel: [[3, 3], [3, 4]]
  stride: 1..2
  padding: [same, same_lower, [[2, 0], [1, 2]]]
  pad_mode: [clipped, zero, constant, edge, reflect, symmetric, wrap]
  value: 0.2
  rounding: [floor, ceil_trim]
cover: 3
