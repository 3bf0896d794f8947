# Each activation, with a bias and without. After: an activation that is ignored, or that also clamps the state.
op: svdf
matrix:
  dtype: [float32, int8]
  shape: [3, 10]
  units: 12
  rank: 2
  memory: 5
  activation: [none, relu, relu6, relu_n1_to_1]
  bias: [true, false]
