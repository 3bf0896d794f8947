# Each axis of each rank, in 1 to 16 parts. After: a copy that counts elements for bytes, parts in the wrong order, and
# a last output that is never written.
op: unpack
matrix:
  dtype: [float32, int8, uint8, int16, int32, int64, bool, float16, bfloat16]
  shape: [[5], [16, 3], [2, 1, 7], [3, 2, 4, 9], [2, 3, 2, 4, 2], [2, 1, 2, 3, 2, 3], [2, 67]]
  axis: [0, 1, 2, 3, -1, -2]
cover: 2
