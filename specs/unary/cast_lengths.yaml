# Lengths around every SIMD width. After: tails that are skipped, or converted in another way.
op: cast
matrix:
  dtype: [float32, float16, uint8, int32]
  output_dtype: [float32, float16, int8, int32]
  shape: [[], [7], [16], [2, 1, 3, 2, 2, 3], [2051]]
  values: [random, extremes]
cover: 2
