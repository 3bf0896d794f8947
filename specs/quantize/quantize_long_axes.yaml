# Sizes past 65,535. After: 16-bit counters, sizes and offsets.
op: quantize
matrix:
  dtype: [float32, int8, int16]
  shape: [[65539]]
