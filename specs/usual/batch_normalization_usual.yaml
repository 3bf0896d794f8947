# Each rank, with one batch and with two.
op: [batch_normalization, instance_normalization]
matrix:
  shape: [[2, 4], [1, 4, 5], [2, 4, 5], [1, 4, 2, 3], [2, 4, 2, 3], [2, 3, 2, 2, 3]]
