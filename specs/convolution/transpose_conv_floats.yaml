# Activations, long sums and values of very different sizes. After: a clamp before the last tap is added, and sums in
# less than float32.
op: transpose_conv
matrix:
  size: [3, 3]
  channels: [2, 200]
  filters: 5
  kernel: 3
  stride: [1, 2]
  values: [random, extremes, ties]
  activation: [none, relu, relu6, relu_n1_to_1]
cover: 2
