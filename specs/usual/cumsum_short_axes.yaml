# Each set of flags on an axis of one element or two. After: a step to a slice that is not there.
op: cumsum
matrix:
  dtype: [float32, int32]
  shape: [[3, 1, 2]]
  axis: [1, 2]
  exclusive: [false, true]
  reverse: [false, true]
