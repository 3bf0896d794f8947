# Height and width of an image, as networks end. After: the special path that kernels have for it, its channel tails,
# and a count that is no power of two.
op: mean
matrix:
  dtype: [float32, int8, int16]
  shape: [[1, 7, 7, 19], [2, 4, 4, 32], [1, 1, 1, 9], [1, 3, 5, 7], [1, 28, 28, 17]]
  axes: [1, 2]
  keep_dims: [false, true]
  values: [random, extremes]
cover: all
exclude:
  - {dtype: [float32, int16], values: extremes}
