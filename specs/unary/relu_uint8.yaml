# Every uint8 value. After: values from 128 up that are read as negative, and a clamp to the range of int8.
op: [relu, relu6, hard_swish]
matrix:
  dtype: uint8
  shape: [[256], [3, 91]]
  values: sweep
  zero_point: [random, middle, min]
  multiplier: [fit, below_one, one]
  output_zero_point: [fit, random]
cover: 3
