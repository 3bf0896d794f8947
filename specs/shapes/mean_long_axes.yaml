# More terms than 16 bits can sum. After: a narrow accumulator, and partial sums that are widened too late.
op: mean
matrix:
  dtype: [float32, int8, int16]
  shape: [[3, 1031], [1031, 3]]
  axes: [[0], [1]]
  values: negative
cover: all
