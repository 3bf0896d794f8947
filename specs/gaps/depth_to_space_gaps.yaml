# Pairs of facts that the other specs lack. Written by `python -m tools.gaps`.
op: depth_to_space
rows:
  - {dtype: bfloat16, shape: [4, 1, 1, 17], layout: channels_first, values: 1..1, zero_point: max}
  - {dtype: bool, shape: [1, 16, 6, 5], values: min, scale: decimal}
  - {dtype: float16, shape: [1, 5, 64, 1], layout: channels_first, values: 10000..10001}
  - {dtype: float16, shape: [3, 2, 2, 4], values: 100..101}
  - {dtype: float16, shape: [1, 4, 32, 3], layout: channels_first, values: negative, zero_point: min}
  - {dtype: float32, shape: [3, 3, 3, 16], values: min, scale: power_of_two}
  - {dtype: float32, shape: [1, 67, 6, 1], values: 10000..10001}
  - {dtype: float32, shape: [1, 33, 8, 1], values: non_finite, scale: decimal, block_size: 1}
  - {dtype: float32, shape: [260, 1, 1, 1], layout: channels_first, values: -100..100, scale: none}
  - {dtype: float32, shape: [2, 1, 261, 1], layout: channels_first, values: 0..0, scale: random, block_size: 1}
  - {dtype: float32, shape: [5, 16, 3, 1], values: -0.000000001..0.000000001}
  - {dtype: float32, shape: [1, 2, 1, 8], layout: channels_first, values: 10000..10001, block_size: 9}
  - {dtype: float32, shape: [17, 2, 3, 2], values: -1000000000..1000000000, zero_point: middle}
  - {dtype: int16, shape: [4, 4, 2, 2], values: 100..101, scale: none, block_size: 3}
  - {dtype: int32, shape: [3, 1, 7, 1], values: max, zero_point: min}
  - {dtype: int64, shape: [2, 2, 3, 5], values: max}
  - {dtype: int8, shape: [2, 1, 2, 4], values: max, scale: none, block_size: 1}
  - {dtype: int8, shape: [7, 3, 5, 3], layout: channels_first, values: fine_steps, scale: none, block_size: 1}
  - {dtype: int8, shape: [4, 3, 1, 1], layout: channels_first, values: 0..1, block_size: 1}
  - {dtype: uint8, shape: [67, 2, 2, 1], scale: none}
  - {dtype: uint8, shape: [1, 1, 1, 261], layout: channels_first, values: negative, block_size: 1}
  - {dtype: float32, shape: [1, 1, 65539, 1], block_size: 1}
