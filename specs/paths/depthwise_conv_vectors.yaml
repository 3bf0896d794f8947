# Lengths that fill whole vectors, and that leave a tail after several, in every type.
op: depthwise_conv
matrix:
  dtype: [float32, float16, bfloat16, int8, uint8, int16]
  layout: [channels_last, channels_first]
  batch: [1, 2]
  size: [[4, 16], [5, 19]]
  channels: [16, 32, 35]
  kernel: [3, 5]
  stride: 1..2
  dilation: 1..2
  padding: [valid, same, 1]
  bias: [true, false]
cover: 3
