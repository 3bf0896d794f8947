# Each first axis, long rows, and rows whose mean is far from 0. After: only the last axis being normalized, epsilon
# added outside the root, a variance over n - 1, and a mean that is wrongly kept or taken off.
op: [layer_normalization, rms_normalization]
matrix:
  shape: [[2], [3, 17], [2, 3, 8], [2, 2, 3, 5], [2, 384], [1, 4099]]
  axis: [-1, -2, 0, 1]
  epsilon: [1e-12, 1e-5, 0.5]
  values: [random, negative, ties]
