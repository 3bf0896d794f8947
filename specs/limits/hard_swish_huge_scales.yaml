# Scales that take the gate's shift past 15 bits. After: a shift that wraps or turns round.
op: hard_swish
matrix:
  dtype: int8
  shape: [[256]]
  values: sweep
  scale: [1000, 5000]
