# An axis past 255, and more than 65,535 elements. After: narrow counters, and work that is cut into blocks.
op: [arg_max, arg_min, cumsum, axis_softmax, layer_normalization, rms_normalization, gather, gather_elements, pack]
matrix:
  shape: [259, 257]
  axis: [0, 1]
