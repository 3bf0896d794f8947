# Every int8 dividend, under scales that put many quotients on a tie. After: a dividend that is moved up by too few bits
# or too many, and ties that round upward.
op: div
matrix:
  dtype: int8
  shape: [256, 1]
  b_shape: [67]
  values: sweep
  scale: 0.5
  b_scale: 0.25
  zero_point: middle
  output_zero_point: middle
  output_scale: [2, 0.125]
cases:
  - name: small_divisors  # which a matrix does not draw
    values: sweep
    inputs:
      - {dtype: int8, shape: [256, 1], scale: 0.5}
      - {dtype: int8, shape: [14], data: [-7, -6, -5, -4, -3, -2, -1, 1, 2, 3, 4, 5, 6, 7], scale: 0.25}
    output: {scale: 2}
  - name: small_operands
    inputs:
      - {dtype: int8, shape: [4, 1], data: [-2, -1, 0, 1], scale: 0.75}
      - {dtype: int8, shape: [10], data: [-30, -10, -6, -2, 2, 6, 10, 12, 30, 60], scale: 0.05}
    output: {scale: 0.5}
