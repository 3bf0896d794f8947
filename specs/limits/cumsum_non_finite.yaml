# One infinity of each sign and one NaN. They must reach the outputs that read them, and no others.
op: cumsum
matrix:
  shape: [9, 11]
  axis: [0, 1]
  exclusive: [false, true]
  values: non_finite
