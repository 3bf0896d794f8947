# Each kind of broadcast up to six axes. After: a copy that counts elements for bytes, and shapes that are aligned from
# the first axis.
op: broadcast_to
matrix:
  dtype: [float32, int8, uint8, int16, int32, int64, bool, float16, bfloat16]
  shape: [[67], [3, 17], [2, 3, 4], [2, 3, 4, 5], [2, 3, 2, 3, 4], [2, 2, 3, 2, 2, 3]]
  x_broadcast: [[], [0], [-1], [1], [1, 3], [0, 2]]
  new_axes: 0..2
cover: 2
exclude:  # one value throughout
  - {dtype: [int8, uint8, int16], shape: [[67]], x_broadcast: [[0], [-1]]}
  - {dtype: [int8, uint8, int16], shape: [[67], [3, 17]], new_axes: 1..2}
  - {dtype: [int8, uint8, int16], shape: [[2, 3, 4]], new_axes: 2, x_broadcast: [[-1], [0, 2]]}
