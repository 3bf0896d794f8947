# Ramps that meet every entry of the table. The scales 2^-12 and 2^-11, and those very near, take a path of their own.
# After: a wrong entry, a multiplier that is rounded and not truncated, an asymmetry.
op: [logistic, tanh]
matrix:
  dtype: int16
  shape: [[2003]]
  values: [sweep, random]
  scale: [0.00001, 0.0001220703125, 0.000244140625, 0.0002442, 0.000245, 0.00033, 0.00048828125, 0.0009765625]
