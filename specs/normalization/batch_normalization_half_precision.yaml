# The 16-bit floats. After: one of them read as the other, and parameters that are read as float32.
op: [batch_normalization, instance_normalization]
matrix:
  dtype: [float16, bfloat16]
  shape: [[1, 3, 5], [2, 2, 3, 3], [1, 17, 4]]
  epsilon: [1e-5, 0.01]
