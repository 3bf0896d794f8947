# Many different rows with 16-bit outputs, and a beta whose product with the scale float32 does not hold.
# After: errors in the last bits of exp, of the reciprocal and of the multiplier.
op: softmax
matrix:
  dtype: [int8, int16]
  shape: [[12000, 3]]
  beta: [0.7, 1.3]
  scale: [0.00007, 0.0002, 0.003, 0.011, 0.03]
  wide_output: [false, true]
exclude:
  - {dtype: int8, wide_output: false}
  - {dtype: int8, scale: [0.00007, 0.0002]}
  - {dtype: int16, scale: [0.003, 0.011, 0.03]}
