# Lengths around those of SIMD vectors, at several ranks. After: a tail that is skipped or computed in another way.
op: [relu, logistic, tanh]
matrix:
  dtype: [float32, int8, int16]
  shape: [[1], [7], [15], [16], [17], [33], [2, 32], [3, 5, 9], [1, 5, 7, 9], [2, 1, 3, 2, 11]]
