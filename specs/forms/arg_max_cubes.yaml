# Every axis has the same length, so that no shape tells a kernel which axis is meant.
op: [arg_max, cumsum, concatenation, pack, unpack, gather, gather_elements, axis_softmax, layer_normalization]
matrix:
  shape: [[4, 4], [3, 3, 3, 3]]
  axis: 0..3
