# Floats across every bend, and from tiny to huge. After: an approximation that is coarse, or that holds only near 0.
op: [relu, relu6, logistic, tanh, hard_swish]
matrix:
  shape: [[67], [1001]]
  values: [sweep, extremes, ties, negative]
