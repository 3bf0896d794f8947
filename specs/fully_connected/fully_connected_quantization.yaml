# Each regime of the multiplier, with each kind of bias and activation. After: a wrong rounding, shift, offset or clamp.
op: fully_connected
matrix:
  dtype: [float32, int8, int16]
  shape: [[6, 11], [1, 24], [2, 3, 5]]
  units: 13
  multiplier: [fit, below_one, near_one, one, above_one, power_of_two, tiny]
  values: [random, ties]
  bias: [true, false, int32]
  per_channel: [false, true]
  zero_point: [random, min, max]
  activation: [none, relu, relu6, relu_n1_to_1]
cover: 3
exclude:
  - {dtype: [float32, int8], bias: int32}
  - {multiplier: tiny, activation: [relu, relu6, relu_n1_to_1]}
