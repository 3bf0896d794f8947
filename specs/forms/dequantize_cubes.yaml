# Every axis has the same length, so that no shape tells a kernel which axis is meant.
op: dequantize
matrix:
  dtype: int8
  shape: [[4, 4], [3, 3, 3]]
  quantized_axis: 0..2
