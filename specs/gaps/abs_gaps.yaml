# Pairs of facts that the other specs lack. Written by `python -m tools.gaps`.
op: abs
rows:
  - {dtype: float32, shape: [9, 32, 1, 1, 1], layout: channels_first, values: 10000..10001}
  - {dtype: float32, shape: [7, 8, 6, 3], values: min}
  - {dtype: float32, shape: [1, 1, 1, 8], layout: channels_first, values: -0.000000001..0.000000001}
  - {dtype: float32, shape: [1030, 1], values: ties}
  - {dtype: float32, shape: [3, 1, 261], values: 0..0, scale: none, zero_point: max}
  - {dtype: float32, shape: [2], layout: channels_first, values: 100..101}
  - {dtype: float32, shape: [33, 2], values: max, zero_point: random}
  - {dtype: float32, shape: [131, 1, 2], values: negative, zero_point: max}
  - {dtype: float32, shape: [64, 4, 2], layout: channels_first, values: 10000..10001}
  - {dtype: float32, shape: [32], layout: channels_first, values: max}
  - {dtype: float32, shape: [6, 6, 32, 1, 1], values: 0..0, scale: random, multiplier: power_of_two}
  - {dtype: int16, shape: [1, 19, 16, 4, 1], layout: channels_first, scale: power_of_two}
  - {dtype: int16, shape: [3, 6, 2, 7], layout: channels_first, values: 100..101}
  - {dtype: int32, shape: [32, 1, 7], values: 10000..10001, scale: decimal}
  - {dtype: int32, shape: [3, 3, 19, 7], values: min}
  - {dtype: int32, shape: [2, 3, 7, 7], values: 100..101, scale: decimal}
  - {dtype: int8, shape: [3, 6, 1, 64, 1]}
  - {dtype: int8, shape: [1, 1], layout: channels_first, values: min, zero_point: random}
  - {dtype: int8, shape: [3, 2, 5, 5], layout: channels_first, values: negative}
  - {dtype: int8, shape: [], layout: channels_first, values: -2..2}
  - {dtype: int8, shape: [4, 3, 2], values: -100..100, output_zero_point: min}
  - {dtype: float32, shape: [65539, 1, 1]}
