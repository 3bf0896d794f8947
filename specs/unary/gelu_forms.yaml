# Both forms in each type. After: one form computed for the other, and a gate that cancels below 0.
op: gelu
matrix:
  dtype: [float32, float16, int8, uint8, int16]
  approximate: [false, true]
  shape: [[37], [256], [3, 1367]]
  values: [random, sweep, special]
  scale: [random, power_of_two]
  output_zero_point: [fit, random]
exclude:
  - {dtype: [int8, uint8, int16], values: special}
cover: 3
