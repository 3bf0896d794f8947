# Long sequences. After: a small error in a state that builds up, and offsets that go wrong after many steps.
op: lstm
matrix:
  dtype: [float32, int8, int16]
  shape: [[1, 28, 12], [2, 40, 3]]
  units: [5, 20]
