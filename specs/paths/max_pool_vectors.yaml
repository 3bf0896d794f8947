# Lengths that fill whole vectors, and that leave a tail after several, in every type.
op: [max_pool, avg_pool]
matrix:
  dtype: [float32, float16, bfloat16, int8, uint8, int16]
  layout: [channels_last, channels_first]
  batch: [1, 2]
  size: [[4, 16], [5, 19]]
  channels: [16, 35, 67]
  kernel: [2, 3]
  stride: 1..2
  padding: [valid, same, 1]
cover: 3
