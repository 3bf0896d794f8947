# int16 over its whole range. After: a table whose knots are not corrected, or that is read without interpolation.
op: [sqrt, rsqrt, log, exp, abs]
matrix:
  dtype: int16
  shape: [[37], [3, 343], [9001]]
  values: [random, sweep]
  scale: [random, power_of_two]
