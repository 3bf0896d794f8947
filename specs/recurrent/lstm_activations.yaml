# The cell's activation. After: one that is ignored, or is applied to the cell gate but not to the cell state.
op: lstm
matrix:
  dtype: float32
  shape: [2, 3, 5]
  units: 6
  activation: [tanh, none, relu, relu6, relu_n1_to_1]
  peepholes: [false, true]
