# The 16-bit floats. After: one of them read as the other, and ties that go away from zero.
op: [neg, floor, ceil, round]
matrix:
  dtype: [float16, bfloat16]
  shape: [[7], [3, 67]]
  values: [random, ties, special]
