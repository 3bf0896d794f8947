# Pairs of facts that the other specs lack. Written by `python -m tools.gaps`.
op: fill
rows:
  - {dtype: int8, shape: [], values: 0..1, scale: none}
