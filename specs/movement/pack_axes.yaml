# Each place of the new axis, with 1 to 16 inputs. After: a copy that counts elements for bytes, and a negative axis
# that is counted from the input's rank.
op: pack
matrix:
  dtype: [float32, int8, uint8, int16, int32, int64, bool, float16, bfloat16]
  shape: [[], [17], [3, 5], [2, 3, 4], [2, 3, 2, 9], [2, 1, 3, 2, 2]]
  axis: [0, 1, 2, 4, -1, -2, -3]
  count: [1, 2, 3, 16]
cover: 2
