# Multipliers that the case states, and that its scales do not give. After: a kernel that works out its own.
op: mul
matrix:
  dtype: [int8, int16]
  shape: [[3, 23]]
  multiplier: 0.01
  quantized_multiplier: [1073741824, 1518500250, 2147483647]
  shift: [-7, -6]
cover: 2
