# Pairs of facts that the other specs lack. Written by `python -m tools.gaps`.
op: space_to_depth
rows:
  - {dtype: bfloat16, shape: [5, 16, 1, 1], values: min}
  - {dtype: bool, shape: [16, 2, 3, 3], layout: channels_first, values: max}
  - {dtype: float16, shape: [1, 7, 64, 1], values: min}
  - {dtype: float16, shape: [4, 3, 5, 4], values: 100..101}
  - {dtype: float16, shape: [3, 260, 1, 1], scale: random, zero_point: max, block_size: 1}
  - {dtype: float32, shape: [3, 3, 3, 2], values: min, scale: power_of_two, zero_point: max}
  - {dtype: float32, shape: [3, 131, 4, 1], layout: channels_first, values: -0.000000001..0.000000001, block_size: 1}
  - {dtype: float32, shape: [32, 16, 1, 1], values: 100..101}
  - {dtype: float32, shape: [1, 19, 8, 1], values: 0..0}
  - {dtype: float32, shape: [3, 64, 1, 3], values: -20000..20000, block_size: 1}
  - {dtype: float32, shape: [2, 1, 1, 2], layout: channels_first, values: non_finite, zero_point: max}
  - {dtype: float32, shape: [4, 1, 1, 33], values: 0..0, block_size: 1}
  - {dtype: float32, shape: [3, 5, 3, 8], layout: channels_first, values: -1000000000..1000000000}
  - {dtype: int16, shape: [67, 1, 1, 5], scale: none}
  - {dtype: int32, shape: [1, 5, 5, 2], layout: channels_first, values: 1..1, zero_point: middle, block_size: 3}
  - {dtype: int64, shape: [17, 2, 2, 1], values: max, scale: decimal}
  - {dtype: int8, shape: [5, 6, 1, 7], values: -0.001..0.001, scale: none, zero_point: max}
  - {dtype: int8, shape: [4, 12, 3, 2], layout: channels_first, values: fine_steps, scale: none}
  - {dtype: int8, shape: [2, 1, 260, 1], block_size: 1}
  - {dtype: int8, shape: [1, 1, 7, 1], block_size: 17}
  - {dtype: uint8, shape: [9, 1, 1, 1], values: negative, scale: none}
  - {dtype: uint8, shape: [3, 19, 6, 1], values: 100..101}
  - {dtype: uint8, shape: [5, 1, 3, 3], values: fine_steps, scale: none, zero_point: random}
  - {dtype: uint8, shape: [4, 1, 16, 1], layout: channels_first, values: random, block_size: 1}
  - {dtype: float32, shape: [1, 1, 1, 65539], block_size: 1}
  - {dtype: float32, shape: [2, 1, 65539, 1], block_size: 1}
