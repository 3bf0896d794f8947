# Each mode of the 16-bit floats. After: a value to pad or clamp with that is stored as a float32.
op: [avg_pool, max_pool]
matrix:
  dtype: [float16, bfloat16]
  size: [5, 6]
  channels: 2
  kernel: 2
  stride: 2
  dilation: 1..2
  padding: [same, same_lower]
  rounding: [floor, ceil, ceil_trim]
  pad_mode: [clipped, zero, constant, edge, reflect, symmetric, wrap]
  value: 0.3
  activation: [none, relu, relu6, relu_n1_to_1]
cover: 2
