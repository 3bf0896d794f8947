# No input gate, peepholes and projection. After: an output peephole that sees the old cell state, a coupled gate taken
# the wrong way round, and the two widths of a projected layer confused.
op: lstm
matrix:
  dtype: float32
  shape: [[2, 3, 5], [1, 4, 9]]
  units: [4, 9]
  time_major: [false, true]
  input_gate: [true, false]
  peepholes: [false, true]
  projection: [none, weights, with_bias]
  projected: [3, 11]
  cell_clip: [0, 0.7]
  projection_clip: [0, 0.2]
cover: 3
