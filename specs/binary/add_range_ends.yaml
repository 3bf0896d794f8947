# Values at the ends of each type; int32 results wrap around. After: narrow intermediates, negating the least value,
# and saturating where int32 should wrap.
op: [add, sub, mul]
matrix:
  dtype: [float32, int8, uint8, int16, int32]
  shape: [2, 35]
  values: [extremes, negative, min, max]
  b_values: [random, extremes]
  b_broadcast: [[], [0]]
cover: all
