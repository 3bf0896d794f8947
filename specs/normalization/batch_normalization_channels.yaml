# Channel counts around the SIMD widths, and an epsilon that matters. After: a channel's values taken for another's,
# epsilon added outside the root, and a variance over n - 1.
op: [batch_normalization, instance_normalization]
matrix:
  shape: [[1, 1, 2], [2, 3, 5], [1, 17, 3, 3], [2, 8, 7, 9], [1, 2, 3, 4, 5], [1, 2, 1031]]
  epsilon: [1e-5, 1e-3, 0.5]
  values: [random, negative, ties]
