# Lengths that fill whole vectors, and that leave a tail after several, in every type. Rows lie around 0, and far from it.
op: [axis_softmax, layer_normalization, rms_normalization]
matrix:
  dtype: [float32, float16, bfloat16]
  shape: [[8, 16], [5, 35], [1, 16, 4, 8], [2, 19, 5, 7]]
  axis: [0, 1, 2, -1]
  values: [random, 100..120, -120..-100]
cover: 3
