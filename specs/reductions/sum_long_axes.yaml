# Thousands of terms. After: 16-bit accumulators and counters, and a dropped block.
op: sum
matrix:
  dtype: [float32, float16, int8, uint8, int16]
  shape: [[3, 4099], [4099, 3]]
  axes: [[0], [1]]
  values: negative
exclude: [{shape: [[3, 4099]], axes: [[0]]}, {shape: [[4099, 3]], axes: [[1]]}]
