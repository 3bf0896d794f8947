# float16, with each activation and kind of broadcast. After: a conversion that truncates or loses subnormals, and a
# clamp to the range of another type.
op: [sub, mul]
matrix:
  dtype: float16
  shape: [[7], [3, 15..17], [1, 129], [2, 3, 4, 5], [2, 3, 2, 3, 9]]
  a_broadcast: [[], [0], [-1]]
  b_broadcast: [[], [0], [-1]]
  values: [random, extremes, special]
  activation: [none, relu, relu6, relu_n1_to_1]
  constant: [none, b]
cover: 2
