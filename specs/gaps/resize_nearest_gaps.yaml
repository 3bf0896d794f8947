# Pairs of facts that the other specs lack. Written by `python -m tools.gaps`.
op: resize_nearest
rows:
  - {dtype: float32, shape: [4, 2, 5, 33], layout: channels_first, values: 1..1, output_size: [8, 1]}
  - {dtype: float32, shape: [3, 2, 4, 16], values: 10000..10001, zero_point: random, output_size: [6, 5]}
  - {dtype: float32, shape: [16, 6, 1, 1], values: -0.000000001..0.000000001, output_size: [6, 6]}
  - {dtype: float32, shape: [1, 1, 1, 1], output_size: [6, 5]}
  - {dtype: float32, shape: [1, 2, 3, 131], values: negative, output_size: [5, 1]}
  - {dtype: float32, shape: [1, 3, 1, 4], values: 0..0, scale: decimal, zero_point: middle, output_size: [1, 1], half_pixel_centers: true}
  - {dtype: float32, shape: [33, 5, 3, 3], values: -100..100, output_size: [1, 3]}
  - {dtype: float32, shape: [2, 16, 3, 2], values: -1000000000..1000000000, output_size: [3, 5]}
  - {dtype: float32, shape: [5, 3, 2, 1], layout: channels_first, values: min, scale: none, zero_point: min, output_size: [2, 7], align_corners: true}
  - {dtype: float32, shape: [8, 2, 2, 7], values: ties, scale: none, zero_point: middle, output_size: [5, 2]}
  - {dtype: float32, shape: [1, 2, 1, 260], values: fine_steps, output_size: [1, 2]}
  - {dtype: float32, shape: [67, 1, 2, 3], values: 1..1, scale: random, output_size: [4, 3]}
  - {dtype: float32, shape: [2, 1, 260, 1], values: -0.001..0.001, zero_point: max, output_size: [2, 5]}
  - {dtype: float32, shape: [1, 1030, 3, 1], layout: channels_first, values: -20000..20000, zero_point: min, output_size: [4, 4]}
  - {dtype: int16, shape: [261, 1, 1, 1], scale: decimal, zero_point: middle, output_size: [2, 2]}
  - {dtype: int16, shape: [16, 2, 2, 8], layout: channels_first, scale: none, output_size: [3, 2]}
  - {dtype: int8, shape: [7, 6, 1, 16], layout: channels_first, values: min, scale: none, output_size: [3, 7]}
  - {dtype: int8, shape: [7, 3, 6, 4], values: fine_steps, scale: none, output_size: [3, 5]}
  - {dtype: int8, shape: [6, 1, 9, 5], scale: decimal, output_size: [2, 33]}
  - {dtype: int8, shape: [260, 3, 1, 1], output_size: [4, 1]}
  - {dtype: int8, shape: [6, 4, 7, 2], values: -0.001..0.001, scale: none, output_size: [4, 8]}
  - {dtype: float32, shape: [1, 1, 1, 1], output_size: [65539, 1]}
