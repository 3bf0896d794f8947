# One step and several, one batch and several, in each direction.
op: [gru, directional_lstm]
matrix:
  shape: [[1, 1, 4], [3, 1, 4], [3, 2, 4]]
  units: 4
  direction: [forward, reverse, bidirectional]
