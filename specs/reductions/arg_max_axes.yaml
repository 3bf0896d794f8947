# Each axis, in every type. After: a wrong stride, an index of the wrong width, and a signed comparison of uint8.
op: [arg_max, arg_min]
matrix:
  dtype: [float32, int8, uint8, int32, bool]
  shape: [[7], [3, 5], [4, 3, 5], [2, 3, 4, 5], [2, 3, 1, 2, 3, 2]]
  axis: [-1, 0, 1, -2]
  index_dtype: [int32, int64]
cover: 2
