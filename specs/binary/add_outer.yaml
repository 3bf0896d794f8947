# Operands of one size and of different shapes. After: a shortcut that compares sizes where it should compare shapes.
op: [add, sub, mul, div, maximum, squared_difference, less]
matrix:
  dtype: [float32, int8]
  shape: [[4, 4], [2, 5, 5]]
  a_broadcast: [[-1], [-2]]
  b_broadcast: [[-1], [-2]]
exclude:
  - {a_broadcast: [[-1]], b_broadcast: [[-1]]}
  - {a_broadcast: [[-2]], b_broadcast: [[-2]]}
