# One infinity of each sign and one NaN. They must reach the outputs that read them, and no others.
op: [leaky_relu, clip, hard_sigmoid, add_n, select, concatenation, pack, gather, gather_elements, gather_nd, scatter_nd,
  split, unpack, slice]
matrix:
  shape: [2, 6]
  values: non_finite
