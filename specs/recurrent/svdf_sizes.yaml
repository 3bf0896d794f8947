# Batches, features, units, rank and memory. After: tails of vector loops, a state that is shifted the wrong way or
# across filters, and the filters of a unit taken with the wrong stride.
op: svdf
matrix:
  dtype: [float32, int8]
  state_dtype: [int16, int8]
  shape: [[1, 1], [1, 7], [2, 16], [3, 33]]
  units: [1, 4, 9, 17]
  rank: [1, 2, 3]
  memory: [1, 2, 8, 19]
  activation: relu
  state_zero_point: 0
  output_zero_point: [min]
cover: 2
