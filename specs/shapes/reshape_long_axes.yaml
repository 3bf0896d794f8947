# Sizes past 65,535. After: 16-bit counters, sizes and offsets.
op: reshape
matrix:
  dtype: [float32, int8]
  shape: [[65539]]
  output_shape: [[1, 65539]]
