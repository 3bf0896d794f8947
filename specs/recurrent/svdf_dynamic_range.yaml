# A float state with int8 weights. After: one scale for all rows of the input, and time weights without their scale.
op: svdf
matrix:
  dtype: float32
  weights_dtype: int8
  shape: [[1, 7], [3, 16], [2, 37]]
  units: [1, 5]
  rank: [1, 2]
  memory: [1, 4, 9]
  asymmetric_input: [false, true]
  values: [random, ties, negative]
  activation: [none, relu]
cover: 2
