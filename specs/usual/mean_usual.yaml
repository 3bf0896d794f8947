# Each set of axes of each rank.
op: [mean, sum, reduce_max, reduce_min, reduce_prod]
matrix:
  dtype: [float32, int8]
  shape: [[3, 8], [2, 3, 4], [2, 3, 2, 4]]
  axes: [[0], [1], [2], [3], [-1], [-2], [0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3], [0, 1, 2], [0, 1, 3], [0, 2, 3],
    [1, 2, 3], [0, 1, 2, 3]]
  keep_dims: [false, true]
