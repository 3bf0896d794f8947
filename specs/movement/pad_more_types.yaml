# The types of 1, 2 and 8 bytes that the other specs leave out. After: a copy that takes the wrong width for them, and a
# padding value that is cut to 32 bits.
op: pad
matrix:
  dtype: [bool, int64, float16, bfloat16]
  shape: [[2, 4, 5, 3]]
  pads: [[[0, 0], [1, 2], [3, 0], [0, 0]], [[1, 0], [0, 1], [2, 2], [1, 2]]]
  mode: [zero, constant, max_negative, max_positive, edge, reflect, symmetric, wrap]
  value: [-2.5, 1, 8589934592]
cover: 2
