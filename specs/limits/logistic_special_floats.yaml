# Infinities, NaN, subnormals and the largest floats. After: NaN lost in a clamp, an overflow on the way.
op: logistic
matrix:
  shape: [[131]]
  values: special
  seed: 0..1
