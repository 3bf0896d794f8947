# A dense sweep of small images under a 3×3 window at stride 2. After: the border rows and leftover columns of the
# most specialized path.
op: [avg_pool, max_pool]
matrix:
  dtype: [float32, int8]
  size: [[3..6, 3..6]]
  channels: 9
  kernel: 3
  stride: 2
  padding: [same, valid]
cover: all
