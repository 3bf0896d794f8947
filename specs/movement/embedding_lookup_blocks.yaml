# Rows with a scale for each block. After: the scales of another row or block.
op: embedding_lookup
matrix:
  dtype: int4
  shape: [[5, 32], [3, 96], [4, 6]]
  quantized_axis: 1
  block_size: [2, 32]
  scale: power_of_two
  zero_point: 0
  dequantize_rows: true
