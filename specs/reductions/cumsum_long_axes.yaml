# Thousands of running sums. After: a carry between blocks that is lost, and partial sums in float16.
op: cumsum
matrix:
  dtype: [float32, int32]
  shape: [[2, 2051]]
  reverse: [false, true]
  values: [random, negative]
