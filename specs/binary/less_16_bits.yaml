# The types of 16 bits, with int16 both plain and quantized. After: floats that are compared as their bits, and stored
# values that are compared although the scales differ.
op: [less, less_equal, greater, greater_equal, equal, not_equal]
matrix:
  dtype: [int16, float16, bfloat16]
  shape: [[67], [2, 3, 17]]
  b_broadcast: [[], [-1]]
  scale: [none, 0.004, random]
  values: [random, special, ties]
cover: 2
