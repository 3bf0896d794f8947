# After: the reset gate on the wrong side of the recurrent product, or outside its bias.
op: gru
matrix:
  shape: [[1, 1, 3], [5, 2, 8]]
  units: [2, 9]
  direction: [forward, bidirectional]
  linear_before_reset: true
