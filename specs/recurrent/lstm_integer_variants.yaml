# The optional parts of an int8 layer. After: a peephole that sees the wrong cell state, a bias that is added before the
# normalization, and a projection that takes the hidden state's scale for its input's.
op: lstm
matrix:
  dtype: int8
  shape: [[1, 1, 5], [2, 3, 16], [3, 2, 9]]
  units: [3, 8, 20]
  input_gate: [true, false]
  peepholes: [false, true]
  layer_norm: [false, true]
  gate_scales: [0.000244140625, [0.0003, 0.0001, 0.0007, 0.0002], 8]  # the last leaves a variance below one step
  projection: [none, weights, with_bias]
  projected: [3, 8]
  projection_scale: [0.0078125, 0.003]
  projection_zero_point: [0, -20]
  projection_clip: [0, 0.3]
  cell_clip: [0, 0.9]
cover: 3
