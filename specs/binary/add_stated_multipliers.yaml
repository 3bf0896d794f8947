# Multipliers that the case states, and that its scales do not give. After: a kernel that works out its own.
op: [add, sub]
matrix:
  dtype: [int8, int16]
  shape: [[3, 23]]
  multiplier: 0.5
  quantized_multiplier: [[1073741824, 1518500250, 1300000001], [2147483647, 1200000003, 1073741824]]
  shift: [[0, -1, -19], [-2, -1, -18], [-1, -1, -14]]
exclude:
  - {dtype: int8, shift: [[-1, -1, -14]]}
  - {dtype: int16, shift: [[0, -1, -19], [-2, -1, -18]]}
