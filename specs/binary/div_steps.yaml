# Results right at a rounding boundary. After: a multiplier that is wrong in its last bits, as when it is worked out in
# float32.
op: [div, squared_difference, add_n]
matrix:
  dtype: [int8, uint8, int16]
  shape: [5, 101]
  values: steps
  zero_point: [middle, random]
  seed: 1..3
