# Axes of length 1, among the chosen ones and beside them.
op: [mean, sum, reduce_max, reduce_prod, reverse]
matrix:
  shape: [[1], [1, 5], [5, 1], [3, 1, 4], [1, 1, 1, 1], [2, 1, 1, 5]]
  axes: [[0], [1], [1, 2]]
