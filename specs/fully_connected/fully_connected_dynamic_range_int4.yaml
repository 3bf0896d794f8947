# Float inputs with int4 weights, around the sizes from which kernels repack them. After: tails of a block of 32 terms
# or of 4 outputs, and a weight of -8 that does not survive the packing.
op: fully_connected
matrix:
  weights_dtype: int4
  shape: [[1, 32], [3, 34], [2, 33], [5, 62], [2, 96]]
  units: [3, 4, 7]
  per_channel: [false, true]
  asymmetric_input: [false, true]
cover: 2
