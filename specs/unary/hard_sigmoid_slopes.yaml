# ONNX's default slope and that of hard swish. After: one taken for the other, and tails that are skipped.
op: hard_sigmoid
matrix:
  alpha: [0.2, 0.16666667, -1]
  beta: [0.5, 0.6]
  shape: [[], [17], [3, 67]]
  values: [random, sweep, extremes]
