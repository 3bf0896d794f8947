# Pairs of facts that the other specs lack. Written by `python -m tools.gaps`.
op: hard_swish
rows:
  - {dtype: float32, shape: [2, 3, 7, 7, 1, 1], values: 100..101}
  - {dtype: float32, shape: [8, 33, 2, 2], values: max}
  - {dtype: float32, shape: [16, 16], values: -0.000000001..0.000000001}
  - {dtype: float32, shape: [2, 17, 2, 17], layout: channels_first, values: 10000..10001, zero_point: random}
  - {dtype: float32, shape: [], layout: channels_first}
  - {dtype: float32, shape: [67], values: 0..0, zero_point: min}
  - {dtype: float32, shape: [1, 1, 2], zero_point: max}
  - {dtype: float32, shape: [8, 67, 1], values: -0.000000001..0.000000001, scale: none, multiplier: one}
  - {dtype: float32, shape: [7, 2, 5, 1, 4], values: min}
  - {dtype: float32, shape: [3, 2, 261, 1]}
  - {dtype: int8, shape: [1, 260], layout: channels_first, values: 100..101}
  - {dtype: int8, shape: [1, 5, 3, 3, 2, 5]}
  - {dtype: int8, shape: [], layout: channels_first, values: sweep}
  - {dtype: int8, shape: [4, 6], values: 0..1}
  - {dtype: int8, shape: [1030, 1], values: sweep}
  - {dtype: uint8, shape: [5, 64, 1], values: negative}
  - {dtype: uint8, shape: [1, 1, 1, 1], layout: channels_first, multiplier: above_one}
  - {dtype: uint8, shape: [1, 5, 6, 2, 2], layout: channels_first}
  - {dtype: uint8, shape: [1, 1, 1, 4, 17, 3], multiplier: tiny}
  - {dtype: uint8, shape: [], layout: channels_first, values: min, multiplier: near_one}
  - {dtype: uint8, shape: [1030]}
  - {dtype: float32, shape: [1, 65539, 1, 1]}
