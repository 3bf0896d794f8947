# The 16-bit floats along an inner axis, for which kernels have another loop. After: a sum kept in the narrow type.
op: axis_softmax
matrix:
  dtype: [float16, bfloat16]
  shape: [[3, 17], [2, 130, 9]]
  axis: [0, 1]
