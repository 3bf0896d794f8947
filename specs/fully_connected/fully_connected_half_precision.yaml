# The 16-bit floats, summed in float32 and rounded once. After: partial sums that are kept in the narrow type, a bias
# that is added after the rounding, and a special path for one row.
op: fully_connected
matrix:
  dtype: [float16, bfloat16]
  batch: [1, 2, 9]
  size: [[]]
  channels: [1, 7, 32, 130, 1025]
  units: [1, 5, 33]
  bias: [true, false]
  activation: [none, relu, relu6, relu_n1_to_1]
cover: 2
