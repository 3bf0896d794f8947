# A single 0, 1 or 2, for which kernels have shortcuts, beside infinities and NaN.
op: [less, less_equal, greater, greater_equal, equal, not_equal, maximum, minimum, add, sub, mul]
matrix:
  shape: [19]
  values: non_finite
  b_shape: [[]]
  b_values: [0..0, 1..1, 2..2]
  constant: [none, b]
