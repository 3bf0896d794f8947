# One of three axes has a stride past its kernel, and ends with inputs that no window reads, while the others are padded.
# After: a formula for `same` that goes below 0 and moves the windows.
op: [avg_pool, max_pool]
matrix:
  dtype: [float32, int8]
  size: [[6, 6, 6]]
  channels: 3
  kernel: [2, 3]
  stride: [[6, 1, 1], [1, 6, 1], [1, 1, 6]]
  padding: same
