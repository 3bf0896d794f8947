# Results past 16 bits beside an output zero point. After: a zero point that is added to a saturated 16-bit result.
op: [conv, depthwise_conv, transpose_conv]
matrix:
  dtype: [int8, uint8]
  shape: [[1, 5, 4, 8]]
  kernel: [1, 3]
  values: extremes
  multiplier: [8]
  output_zero_point: [-100, 100]
