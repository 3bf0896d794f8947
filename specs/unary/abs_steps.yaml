# Results right at a rounding boundary. After: a multiplier that is computed in float32.
op: [abs, prelu]
matrix:
  dtype: [int8, int16]
  shape: [[5, 61]]
  values: steps
  seed: [0, 1, 2, 3]
