# Operands that are constants, which a runtime may fold or repack.
op: [select, scatter_nd, gather_elements, concatenation, pack, add_n]
matrix:
  dtype: [float32, int8]
  shape: [[5], [2, 3, 4]]
  others_constant: true
