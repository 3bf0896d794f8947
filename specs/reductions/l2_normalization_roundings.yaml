# Many rows, since each has one reciprocal root. After: a Newton step too few, and the factor 128 in the wrong place.
op: l2_normalization
matrix:
  dtype: [int8, uint8]
  shape: [[1500, 2], [600, 5], [200, 16]]
  zero_point: [middle, min]
