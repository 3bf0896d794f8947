# Each pair of types, at the ends of their ranges. After: pairs of products that saturate in 16 bits, a wrong
# signedness, and a zero point that is ignored.
op: matmul_integer
matrix:
  dtype: [uint8, int8]
  b_dtype: [uint8, int8]
  shape: [[1, 1], [3, 17], [2, 5, 64], [1, 385]]
  columns: [1, 5, 33]
  zeros: [none, a, both, by_column]
  constant_b: [false, true]
  values: [random, extremes]
cover: 3
