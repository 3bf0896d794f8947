# Each set of axes.
op: [reduce_all, reverse]
matrix:
  dtype: [bool, float32]
  shape: [2, 3, 2, 4]
  axes: [[0], [1], [2], [3], [-1], [-2], [0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3], [0, 1, 2], [0, 1, 3], [0, 2, 3],
    [1, 2, 3], [0, 1, 2, 3]]
