# Output scales that put an activation's bound between two integers: 6 / 4 and 1 / 2 are ties; 6 / 2.4 and 1 / 0.4
# are ties in float32 only. After: bounds that round the wrong way.
op: conv
matrix:
  dtype: [int8, int16]
  size: [4, 5]
  channels: 3
  filters: 9
  kernel: 2
  activation: [relu6, relu_n1_to_1]
  output_scale: [4.0, 2.4, 2.0, 0.8, 0.4, 0.16, 0.07]
exclude:
  - {activation: relu_n1_to_1, output_scale: [4.0, 2.4]}
