# `opconform list cases` shows the cases of this spec, and `opconform schema` prints a schema for editors.
op: mul
matrix:
  dtype: int8
  shape: [[1], [15], [16], [17], [2, 3, 33]]  # around a vector's length
  activation: [none, relu, relu6]
  values: [random, extremes]
cases:
  - name: ties_round_upward  # the products 1, -1, 3 and -3 are halved
    inputs:
      - {dtype: int8, shape: [4], data: [1, -1, 3, -3], scale: 0.5}
      - {dtype: int8, shape: [4], data: [1, 1, 1, 1], scale: 1}
    output: {dtype: int8, shape: [4], data: [1, 0, 2, -1], scale: 1}
    follow_profile: true  # a backend with another profile is held to that instead
