# One axis of more than 65,535 elements, in each mode.
op: pad
matrix:
  dtype: float32
  shape: [[65540]]
  pads: [[[2, 3]]]
  mode: [constant, reflect, symmetric, edge]
