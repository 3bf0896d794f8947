# Floats close together, as far out as an exponential fits float32. After: a fault in a narrow band between two branches.
op: [logistic, tanh, hard_swish, elu, gelu, exp, sin, cos, erf, softplus]
matrix:
  shape: [[2000]]
  values: [-12..12, -110..110]
  seed: 0..1
