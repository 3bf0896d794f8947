# Lengths that fill whole vectors, and that leave a tail after several, in every type.
op: [arg_max, arg_min, cumsum, concatenation, pack, gather, gather_elements]
matrix:
  dtype: [float32, float16, bfloat16, int8, uint8, int16, int32, int64, bool]
  shape: [[16, 32], [19, 35], [2, 16, 8], [3, 5, 35], [2, 8, 4, 16], [2, 19, 3, 7], [2, 3, 8, 2, 5]]
  axis: [0, 1, 2, -1]
cover: 2
