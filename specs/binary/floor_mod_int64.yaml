# Operands of 64 bits. After: a remainder by way of float64 or of 32 bits.
op: floor_mod
matrix:
  dtype: int64
  shape: [[67], [2, 3, 17]]
  b_broadcast: [[], [-1]]
  values: [random, extremes]
