# float16, with each activation and kind of broadcast. After: a conversion that truncates or loses subnormals, and a
# clamp to the range of another type.
op: add
matrix:
  dtype: float16
  shape: [[7], [3, 15..17], [1, 129], [2, 3, 4, 5], [2, 3, 2, 3, 9]]
  a_broadcast: [[], [0], [-1]]
  b_broadcast: [[], [0], [-1]]
  values: [random, extremes, special]
  activation: [none, relu, relu6, relu_n1_to_1]
  constant: [none, b]
cover: 2
cases:
  # float16 has 10 bits of fraction, so from 2048 on it holds only even numbers. 2049 and 2051 are ties.
  - name: ties_go_to_even
    tolerance: {ulp: 0}
    inputs:
      - {dtype: float16, shape: [3], data: [1.5, 2048, 2050]}
      - {dtype: float16, shape: [3], data: [0.25, 1, 1]}
    output: {data: [1.75, 2048, 2052]}
