# Multipliers that the case states, and that its scales do not give. After: a kernel that works out its own.
op: batch_matmul
matrix:
  dtype: [int8, int16]
  shape: [[2, 3, 12]]
  columns: 5
  multiplier: 0.01
  quantized_multiplier: [1073741824, 1518500250, 2147483647]
  shift: [-7, -6]
cover: 2
