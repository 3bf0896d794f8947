# Pairs of facts that the other specs lack. Written by `python -m tools.gaps`.
op: clip
rows:
  - {dtype: float32, shape: [1030, 1], layout: channels_first, values: 100..101}
  - {dtype: float32, shape: [67, 1, 3, 8], values: min, zero_point: middle}
  - {dtype: float32, shape: [1, 7, 5, 7], values: 10000..10001}
  - {dtype: float32, shape: [1, 16, 8], values: -0.000000001..0.000000001, low: 62.137375}
  - {dtype: float32, shape: [1, 3], values: -1000000000..1000000000, scale: none}
  - {dtype: float32, shape: [16, 1, 1], layout: channels_first, values: 0..0, scale: power_of_two, low: 0.23056836, high: 0.49665123}
  - {dtype: float32, shape: [32, 2, 1], layout: channels_first, values: ties, high: 0.00390625}
  - {dtype: float32, shape: [3, 261], values: max, zero_point: min}
  - {dtype: float32, shape: [1, 67, 1, 1], high: 1.0}
  - {dtype: float32, shape: [5, 1, 4, 3, 7], values: -0.000000001..0.000000001}
  - {dtype: float32, shape: [4], values: non_finite}
  - {dtype: float32, shape: [2, 8, 1, 5, 3, 3], layout: channels_first, low: 1.0}
  - {dtype: float32, shape: [16, 1, 33, 2], layout: channels_first, values: -0.000000001..0.000000001, low: 0.05519654}
  - {dtype: float32, shape: [1, 260], values: 100..101, zero_point: random}
  - {dtype: float32, shape: [1, 1, 1, 1, 1]}
  - {dtype: float32, shape: [2], values: 0..0, low: 13.585141}
  - {dtype: float32, shape: [6, 6, 4], values: 10000..10001}
  - {dtype: float32, shape: [5, 3, 16, 3], layout: channels_first, values: -1000000000..1000000000}
  - {dtype: float32, shape: [1, 5, 3, 2, 5], values: max}
  - {dtype: float32, shape: [2, 1, 261], layout: channels_first, values: -0.000000001..0.000000001, low: 8.0}
  - {dtype: float32, shape: [67, 19, 1], layout: channels_first, values: non_finite, low: 0.37309673}
  - {dtype: float32, shape: [1, 65539, 1, 1]}
