# The 16-bit floats, computed in float32 and rounded once. After: exponentials or their sum kept in the narrow type.
op: [softmax, log_softmax, relu, relu6]
matrix:
  dtype: [float16, bfloat16]
  shape: [[2], [3, 17], [2, 3, 64], [2, 1031]]
  values: [random, ties]
