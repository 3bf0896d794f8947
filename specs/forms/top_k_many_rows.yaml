# So many rows that a kernel may take another path, with values that are not finite among them.
op: [top_k, arg_max]
matrix:
  shape: [1031, 3]
  values: [random, special]
