# Pairs of facts that the other specs lack. Written by `python -m tools.gaps`.
op: logical_not
rows:
  - {dtype: bool, shape: [1, 1, 65539]}
  - {dtype: bool, shape: [65539, 1, 1, 1]}
