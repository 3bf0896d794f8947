# Ranges that lie on one side of 0, or end there.
op: clip
matrix:
  shape: [19]
  low: [-3, 0.5, 2]
  high: [-1, 0, 2]
