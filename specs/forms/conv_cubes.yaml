# Channels, height and width are all as long, so that no shape tells a kernel which layout is meant.
op: [conv, depthwise_conv, avg_pool, max_pool]
matrix:
  dtype: [float32, int8]
  layout: [channels_last, channels_first]
  shape: [[1, 4, 4, 4], [3, 3, 3, 3]]
  kernel: [1, 3]
  padding: same
