# Float states with int8 weights. After: a hidden state that is not quantized anew in each step, or with the input's
# scale. The sequences are short, since the bound widens once a kernel may have rounded a state the other way.
op: lstm
matrix:
  dtype: float32
  weights_dtype: int8
  shape: [[1, 1, 5], [3, 1, 20], [2, 2, 16], [2, 3, 7]]
  units: [4, 9, 16]
  asymmetric_input: [false, true]
  time_major: [false, true]
  input_gate: [true, false]
  peepholes: [false, true]
  projection: [none, weights, with_bias]
  layer_norm: [false, true]
  values: [random, negative]
cover: 2
exclude:
  - {layer_norm: true, shape: [[2, 2, 16], [2, 3, 7]]}
