# One end or both. After: an end that is ignored, or taken as 0.
op: clip
matrix:
  low: [-3.4028235e38, -1.5, 0]
  high: [3.4028235e38, 0.25, 6]
  shape: [[], [17], [3, 67]]
  values: [random, extremes]
