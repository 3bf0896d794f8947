# Sizes past 65,535. After: 16-bit counters, sizes and offsets.
op: [logistic, tanh, hard_swish]
matrix:
  dtype: [float32, int8]
  shape: [[65539]]
