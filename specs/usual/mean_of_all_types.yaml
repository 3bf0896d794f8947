# All axes, the last and the first, in the types that the other usual cases leave out.
op: [mean, sum, reduce_max, reduce_min, reduce_prod]
matrix:
  dtype: [float16, bfloat16, uint8, int16, int32, int64]
  shape: [[2, 3, 4]]
  axes: [[0, 1, 2], [-1], [0]]
