# Unequal parts on each axis, with the inferred one in each place. After: a copy that counts elements for bytes, one
# length taken for all parts, and a -1 that is taken as it stands.
op: split_v
matrix:
  dtype: [float32, int8, uint8, int16, int32, int64, bool, float16, bfloat16]
  shape: [[17], [17, 17], [2, 17, 3], [3, 2, 17, 17], [17, 2, 1, 2, 17], [1, 2, 17, 2, 1, 17]]
  axis: [-1, 0, 1, 2, -2]
  sizes: [[17], [1, 16], [-1, 3], [5, -1, 4], [2, 9, 1, -1], [1, 2, 3, 4, 6, 1]]
cover: 2
cases:
  - name: sixteen_parts
    attrs: {sizes: [1, 1, 1, 1, 1, 1, 1, 1, 2, 1, 1, 1, 1, 1, 1, 1]}
    inputs: [{dtype: int8, shape: [3, 17], scale: 0.1}]
