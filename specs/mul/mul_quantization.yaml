# Mul's multiplier s_a · s_b / s_out in each regime, against each kind of scale and zero point.
op: mul
matrix:
  dtype: [int8, uint8, int16]
  shape: [[1, 4, 5, 7], [2, 67]]
  multiplier: [fit, below_one, near_one, one, above_one, power_of_two, tiny]
  scale: [random, power_of_two, decimal]
  zero_point: [random, middle, min, max]
  b_zero_point: [random, middle, min, max]
  output_zero_point: [fit, middle, random]
  values: [random, ties]
  activation: [none, relu, relu6, relu_n1_to_1]
cover: 3
