# A float32 multiplier shows only where a result is very near a tie.
op: mul
matrix:
  dtype: int8
  shape: [[256]]
  scale: [0.1, 0.3, 0.7]
  b_scale: [0.1, 0.5, 0.9]
  output_scale: [0.02, 0.06, 0.1, 0.3]
