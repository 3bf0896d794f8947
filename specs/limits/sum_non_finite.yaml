# One infinity of each sign and one NaN. They must reach the outputs that read them, and no others.
op: [sum, mean, reduce_prod]
matrix:
  shape: [[9, 5], [19, 35]]
  axes: [[0], [1]]
  values: non_finite
