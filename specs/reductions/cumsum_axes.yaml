# Each axis in both directions, with and without the element itself. After: a wrong stride, a sum that carries over
# from the last row, and flags that are ignored or exchanged.
op: cumsum
matrix:
  dtype: [float32, int8, int32, int64]
  shape: [[7], [3, 17], [4, 3, 5], [2, 3, 1, 5], [2, 3, 2, 2, 3], [2, 131]]
  axis: [-1, 0, 1, 2]
  exclusive: [false, true]
  reverse: [false, true]
  zero_point: middle
cover: 2
