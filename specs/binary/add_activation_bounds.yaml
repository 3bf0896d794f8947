# Output scales that put an activation's bound between two integers: 6 / 4 and 1 / 2 are ties; 6 / 2.4 and 1 / 0.4
# are ties in float32 only. After: bounds that round the wrong way.
op: [add, sub, mul]
matrix:
  dtype: [int8, uint8, int16]
  shape: [4, 33]
  activation: [relu6, relu_n1_to_1]
  output_scale: [4.0, 2.4, 2.0, 0.8, 0.4, 0.16, 0.07]
  output_zero_point: [middle, random]
cover: all
exclude:
  - {activation: relu_n1_to_1, output_scale: [4.0, 2.4]}
