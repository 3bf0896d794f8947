# Indices past 65,535. After: 16-bit counters, sizes and offsets.
op: strided_slice
matrix:
  dtype: [float32, int8]
  shape: [[65549]]
  begin: [[3], [65537]]
  end: [[65547]]
  strides: 1..2
