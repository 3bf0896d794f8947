# Few and many factors in every type. After: a rescale that is left out or done once too often, a root of the wrong
# degree, factors in another order, and a product that is kept in too few bits.
op: reduce_prod
matrix:
  dtype: [float32, int8, int16, int32, int64]
  shape: [[1, 37], [2, 37], [3, 33], [5, 17], [17, 9]]
  axes: [[0], [1]]
  keep_dims: [false, true]
  zero_point: [random, min, middle]
exclude: [{shape: [[1, 37], [2, 37], [3, 33]], axes: [[1]], dtype: [int8, int16, int32, int64]}]
cover: 2
