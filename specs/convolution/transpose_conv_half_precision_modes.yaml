# Each mode of the 16-bit floats. After: a value to clamp with that is stored as a float32.
op: transpose_conv
matrix:
  dtype: [float16, bfloat16]
  size: [3, 4]
  channels: 2
  kernel: 3
  stride: 2
  dilation: 1..2
  output_padding: 0..1
  padding: [valid, same_lower]
  activation: [none, relu, relu6, relu_n1_to_1]
cover: 2
