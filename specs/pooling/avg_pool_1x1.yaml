# Windows of one value. After: a plain copy that forgets the stride or the activation.
op: [avg_pool, max_pool]
matrix:
  dtype: [float32, int8, uint8, int16]
  size: [[4, 5]]
  channels: 5
  kernel: 1
  stride: 1..2
  activation: [relu6, relu_n1_to_1]
