# Axes of length 1, along the chosen one and beside it.
op: [arg_max, arg_min, cumsum, concatenation, gather, gather_elements, unpack, axis_softmax, layer_normalization]
matrix:
  shape: [[1], [1, 5], [5, 1], [3, 1, 4], [1, 1, 1, 1]]
  axis: [0, 1, -1]
