# A clamp to any range of stored values, as a library takes it. After: a path that clamps only for the named
# activations, or to the type's ends, or before the zero point is added.
op: [fully_connected, svdf]
matrix:
  dtype: [float32, int8, uint8, int16]
  shape: [[1, 16], [3, 21]]
  units: 19
  activation: [[-100, 90], [20, 120], [-20000, 9000], [-0.75, 0.5]]
exclude: [{dtype: int16, activation: [[-100, 90], [20, 120]]}]
