# More axes than the four that many kernels are written for.
op: [axis_softmax, layer_normalization, rms_normalization, cumsum, gather, gather_elements]
matrix:
  shape: [[2, 1, 3, 2, 5], [2, 2, 1, 3, 2, 3]]
  axis: [1, 2, -1]
