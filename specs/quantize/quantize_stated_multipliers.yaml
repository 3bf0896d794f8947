# Multipliers that the case states, and that its scales do not give. After: a kernel that works out its own.
op: quantize
matrix:
  dtype: [int8, int16]
  shape: [[67]]
  multiplier: 0.5
  quantized_multiplier: [1073741824, 1518500250, 2147483647]
  shift: [-1, 0]
cover: 2
