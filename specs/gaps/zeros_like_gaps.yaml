# Pairs of facts that the other specs lack. Written by `python -m tools.gaps`.
op: zeros_like
rows:
  - {dtype: float32, shape: [3, 261, 1], values: 100..101, scale: none}
  - {dtype: float32, shape: [67, 6], values: 0..0}
  - {dtype: float32, shape: [5, 1, 2, 7, 12], values: -0.000000001..0.000000001}
  - {dtype: float32, shape: [3, 6], values: 10000..10001}
  - {dtype: float32, shape: [1, 1, 260]}
  - {dtype: float32, shape: [2, 8, 2, 9], values: ties}
  - {dtype: float32, shape: [2, 33, 1, 8], layout: channels_first, values: 1..1}
  - {dtype: float32, shape: [32, 16], layout: channels_first, values: 0..1}
  - {dtype: float32, shape: [1, 1, 261], layout: channels_first, values: 0..0}
  - {dtype: int32, shape: [1, 33, 5, 12, 1, 1], layout: channels_first, values: 10000..10001}
  - {dtype: int32, shape: [1, 7, 4, 1, 32], values: -0.001..0.001}
  - {dtype: int32, shape: [64, 1, 16, 1], layout: channels_first, values: non_finite, scale: power_of_two, zero_point: middle}
  - {dtype: int64, shape: [1, 5, 32, 6], values: -100..100, zero_point: max}
  - {dtype: int64, shape: [5, 7, 6, 2, 1], values: min}
  - {dtype: int64, shape: [131, 12, 1, 1, 1], layout: channels_first, values: extremes}
  - {dtype: int8, shape: [2, 8, 1, 7, 5, 1], layout: channels_first, values: 100..101}
  - {dtype: int8, shape: [2, 5], values: min}
  - {dtype: int8, shape: [1, 5, 7, 3, 6], values: 0..1}
  - {dtype: int8, shape: [5, 33, 4, 3], layout: channels_first, values: max}
  - {dtype: int8, shape: [4, 1, 4, 8, 1], layout: channels_first, values: -0.000000001..0.000000001, zero_point: min}
  - {dtype: int8, shape: [261, 1], layout: channels_first}
  - {dtype: float32, shape: [65539]}
  - {dtype: float32, shape: [1, 65539, 1, 1]}
