# Results past 16 bits beside an output zero point. After: a zero point that is added to a saturated 16-bit result.
op: [mul, add, sub, batch_matmul, fully_connected, leaky_relu, quantize]
matrix:
  dtype: [int8, uint8]
  shape: [[16, 24]]
  values: extremes
  multiplier: [200]
  output_zero_point: [-100, 100]
