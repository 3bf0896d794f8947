# Rows that are true throughout, or only from their middle on. After: a tail that reads past the row, or is dropped.
op: reduce_all
matrix:
  dtype: bool
  shape: [[3, 1], [3, 7], [5, 16], [5, 33], [2, 3, 65]]
  axes: [[-1], [0]]
  values: [max, sweep]
