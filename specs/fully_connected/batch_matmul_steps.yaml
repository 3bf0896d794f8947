# Results right at a step of the rounding, where the multiplier's last bits decide.
# After: a multiplier that is computed in float32, truncated or cut short.
op: batch_matmul
matrix:
  dtype: [int8, int16]
  shape: [[2, 5, 9]]
  columns: 35
  values: [steps, fine_steps]
  seed: 0..5
