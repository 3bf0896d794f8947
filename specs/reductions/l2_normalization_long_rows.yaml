# Rows whose squares add up to between 2^28 and 2^32. After: a sum in too few bits, and a root that is wrong where the sum
# must first be shifted right.
op: l2_normalization
matrix:
  dtype: [int8, uint8]
  shape: [[1, 20011], [1, 30011], [1, 60013], [1, 120011]]
  zero_point: min
