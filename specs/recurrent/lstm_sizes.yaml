# Steps, sequences, features and units, in both orders of the axes. After: tails of vector loops, a state that is not
# carried to the next step or is shared between sequences, and time taken for the batch.
op: lstm
matrix:
  dtype: [float32, int8, int16]
  shape: [[1, 1, 1], [1, 5, 3], [2, 3, 8], [3, 2, 17], [4, 4, 33], [5, 1, 16]]
  units: [1, 3, 8, 17, 20]
  time_major: [false, true]
  cell_clip: [0, 0.7]
cover: 2
