# Each axis of each rank, counted from either end.
op: [pack, unpack, expand_dims, gather, gather_elements, arg_max, arg_min, axis_softmax, layer_normalization,
  rms_normalization]
matrix:
  dtype: [float32, int8, int32]
  shape: [[8], [3, 8], [2, 3, 4], [2, 3, 2, 4]]
  axis: [0, 1, 2, 3, -1, -2]
