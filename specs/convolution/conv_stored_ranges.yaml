# A clamp to any range of stored values, as a library takes it. After: a path that clamps only for the named
# activations, or to the type's ends, or before the zero point is added.
op: [conv, depthwise_conv, transpose_conv]
matrix:
  dtype: [float32, int8, uint8, int16]
  shape: [[1, 5, 5, 4], [1, 1, 9, 17]]
  kernel: [1, 3]
  padding: same
  per_channel: true
  activation: [[-100, 90], [20, 120], [-20000, 9000], [-0.75, 0.5]]
exclude: [{dtype: int16, activation: [[-100, 90], [20, 120]]}]
cover: 3
