# Pairs of facts that the other specs lack. Written by `python -m tools.gaps`.
op: l2_normalization
rows:
  - {dtype: float32, shape: [9, 2, 1, 3, 1, 3], layout: channels_first, values: 10000..10001, zero_point: min}
  - {dtype: float32, shape: [32, 16], layout: channels_first, values: 1..1}
  - {dtype: float32, shape: [17, 64, 1], values: non_finite, zero_point: middle}
  - {dtype: float32, shape: [1, 1, 1, 5], values: -100..100}
  - {dtype: float32, shape: [1, 1, 131, 2], layout: channels_first, values: -0.000000001..0.000000001}
  - {dtype: float32, shape: [5, 8, 5, 3], values: 0..0, zero_point: middle}
  - {dtype: float32, shape: [1, 1], scale: power_of_two, zero_point: random}
  - {dtype: float32, shape: [1030], values: 0..1}
  - {dtype: float32, shape: [6, 1, 16, 1, 2, 8], values: 100..101}
  - {dtype: int8, shape: [16, 6, 1, 1, 1, 4]}
  - {dtype: int8, shape: [1], values: random, zero_point: min}
  - {dtype: uint8, shape: [1], layout: channels_first}
  - {dtype: uint8, shape: [2, 1, 3, 1, 2, 67], layout: channels_first, values: extremes}
  - {dtype: float32, shape: [65539]}
  - {dtype: float32, shape: [1, 1, 65539, 1]}
  - {dtype: float32, shape: [16, 2, 7], values: non_finite}
