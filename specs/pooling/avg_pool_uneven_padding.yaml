# Whole vectors of channels under a 3×3 window at stride 2, where an odd axis is padded in front and an even one is not.
# After: a fast path, or the size of its scratch memory, that takes the two axes' padding to be alike.
op: [avg_pool, max_pool]
matrix:
  dtype: [float32, int8, uint8]
  size: [[5..6, 7..8]]
  channels: [16, 32]
  kernel: 3
  stride: 2
  padding: same
cover: 2
