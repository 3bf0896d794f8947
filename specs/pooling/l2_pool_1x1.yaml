# Windows of one value. After: a plain copy that forgets the stride or the activation.
op: l2_pool
matrix:
  dtype: float32
  size: [[4, 5]]
  channels: 5
  kernel: 1
  stride: 1..2
  activation: [relu6, relu_n1_to_1]
