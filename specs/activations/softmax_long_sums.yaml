# Long rows, in the types fine enough to show their small shares. After: a sum or a counter that is too narrow.
op: softmax
matrix:
  dtype: [float32, int8, int16]
  shape: [[2, 100], [1, 255], [2, 400], [1, 1001]]
  beta: [1, 0.25]
  wide_output: true
  values: [random, negative]
