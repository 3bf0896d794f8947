# Each type, zero point and length. After: a sign that is lost or invented, a narrow difference, a lost tail.
op: dequantize
matrix:
  dtype: [int8, uint8, int16, int32]
  shape: [[1], [7], [8], [17], [2, 33], [1, 4, 5, 7], [1, 2, 3, 4, 5], [70000]]
  values: [random, extremes]
  scale: [random, power_of_two, 1e-12, 3e9]
  zero_point: [random, middle, min, max]
cover: 3
exclude:
  - {shape: [70000], scale: [power_of_two, 1e-12, 3e9]}
