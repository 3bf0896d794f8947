# Layer normalization of each gate's sum. After: a bias that is added before the normalization, a mean taken over the
# batch, and a variance divided by one less than the number of units.
op: lstm
matrix:
  dtype: float32
  shape: [[2, 2, 5], [3, 1, 9]]
  units: [6, 17]
  layer_norm: true
  time_major: [false, true]
  input_gate: [true, false]
  peepholes: [false, true]
  projection: [none, with_bias]
cover: 2
