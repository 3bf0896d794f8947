# Every sum is the first or the last that gives its mean, and the output's scale puts one where the multiplier's last
# bits decide. After: a sum that is off by one, a multiplier that is computed in float32 or cut short.
op: mean
matrix:
  dtype: [int8, int16]
  shape: [[1, 2, 3, 67], [1, 4, 4, 35], [2, 7, 7, 19]]
  axes: [1, 2]
  keep_dims: [false, true]
  values: fine_steps
