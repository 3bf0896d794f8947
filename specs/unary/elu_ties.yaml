# Positive results that lie halfway between two outputs. After: ties to even, and a zero point that is added first.
op: [elu, gelu]
matrix:
  dtype: int8
  shape: [[256]]
  values: sweep
  scale: [0.0625, 0.125]
  multiplier: 0.5
  output_zero_point: [-100, -63]
