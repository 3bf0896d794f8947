# Floats on, just below and just above the halves, in lengths around the vector widths. After: ties to even or upward,
# a reciprocal in place of the division, and a tail that rounds in another way than the body.
op: quantize
matrix:
  shape: [[1], [7], [8], [9], [15], [16], [17], [2, 33], [1, 4, 5, 7], [1, 2, 3, 4, 5], [1000]]
  output_dtype: [int8, uint8, int16]
  values: [random, ties]
  output_scale: [fit, 0.0625, 0.05]
  output_zero_point: [fit, middle]
