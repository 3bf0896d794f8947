# Float rows as long as a classifier's. After: 16-bit inputs or accumulators, a dropped term.
op: fully_connected
matrix:
  shape: [[2, 4096]]
  units: 16
  values: [random, negative]
