# Thousands of large int16 sums. After: a multiplier that is computed in float32.
op: sum
matrix: {dtype: int16, shape: [[4099, 2]], axes: [1], seed: 0..1}
