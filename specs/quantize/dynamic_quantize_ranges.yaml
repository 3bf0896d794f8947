# Ranges on one side of 0, and values at ties. After: a range that leaves out 0, a reciprocal in place of the division,
# and ties away from zero.
op: dynamic_quantize
matrix:
  shape: [[], [17], [3, 67], [2, 16, 384]]
  values: [random, negative, max, sweep, ties, extremes]
