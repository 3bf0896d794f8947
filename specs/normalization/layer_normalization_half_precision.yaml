# The 16-bit floats, computed in float32 and rounded once. After: moments that are kept in the narrow type.
op: [layer_normalization, rms_normalization]
matrix:
  dtype: [float16, bfloat16]
  shape: [[1, 3, 17], [2, 2, 3, 64], [1, 2, 771]]
  values: [random, negative]
  axis: [-1, -2]
  epsilon: [1e-5, 0.01]
cover: 2
