# Output scales at which a result lies right at a rounding boundary. After: a multiplier that is computed in float32, and
# a running sum with more or fewer than 19 fractional bits.
op: cumsum
matrix:
  dtype: int8
  shape: [[256, 1]]
  values: sweep
  scale: 0.1
  zero_point: 0
  output_zero_point: 0
  output_scale: [0.207767, 0.128]
