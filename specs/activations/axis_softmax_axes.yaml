# Every axis. After: the last axis taken for another, and the earlier ONNX rule, which joins all later axes.
op: axis_softmax
matrix:
  shape: [[5], [3, 17], [2, 3, 8], [2, 10, 3, 5], [130, 3]]
  axis: [0, 1, 2, -1, -2]
  values: [random, extremes, ties]
