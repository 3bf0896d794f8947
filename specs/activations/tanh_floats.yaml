# Floats across every bend, and from tiny to huge. After: an approximation that is coarse, or that holds only near 0.
op: tanh
matrix:
  shape: [[67], [1001]]
  values: [sweep, extremes, ties, negative]
