# Infinities, NaN, subnormals and the largest floats. After: NaN lost in a clamp, an overflow on the way.
op: [relu, relu6, logistic, tanh, hard_swish]
matrix:
  shape: [[131]]
  values: special
  seed: 0..1
