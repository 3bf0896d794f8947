# (1 + 2^-15) · (1 + 2^-16) lies halfway between two 31-bit multipliers. After: a multiplier whose tie goes to even.
op: fully_connected
matrix:
  dtype: int8
  shape: [2, 9]
  units: 35
  values: steps
  scale: 1.000030517578125
  weights_scale: 1.0000152587890625
  output_scale: 8388608
