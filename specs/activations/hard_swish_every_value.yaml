# Every int8 value, with the gate's multiplier on both sides of 1. After: a product that is rounded and not truncated,
# a gate that does not saturate.
op: hard_swish
matrix:
  dtype: int8
  shape: [[256]]
  values: sweep
  scale: [0.003, 0.0078125, 0.015, 0.0234375, 0.04, 0.0625, 0.11, 0.6]
  zero_point: [random, -100]
  multiplier: [fit, below_one, one, above_one]
