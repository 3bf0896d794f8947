# Infinities, NaN and subnormal floats are only moved. After: a copy that goes through arithmetic.
op: pad
matrix:
  shape: [[1, 4, 5, 3]]
  pads: [[[0, 0], [1, 2], [2, 1], [0, 0]]]
  mode: [zero, reflect]
  values: special
