# Rows or units past 32,767 or 65,535. After: 16-bit counters and indices.
op: fully_connected
matrix:
  dtype: [float32, int8]
  shape: [[2, 3], [32771, 3], [65539, 3]]
  units: [2, 32771, 65539]
cover: all
exclude:
  - {shape: [[32771, 3], [65539, 3]], units: [32771, 65539]}
  - {shape: [[2, 3]], units: 2}
