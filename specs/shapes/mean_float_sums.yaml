# A whole image of floats. After: 16-bit inputs or accumulators, a dropped term or row, a divisor that is off by a row.
op: mean
matrix:
  shape: [[1, 224, 224, 3]]
  axes: [1, 2]
  values: [random, negative]
