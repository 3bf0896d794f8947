# Pairs of facts that the other specs lack. Written by `python -m tools.gaps`.
op: cos
rows:
  - {dtype: float16, shape: [5, 3, 2, 1], values: 100..101}
  - {dtype: float16, shape: [2, 16, 5, 3, 1, 2], values: min, scale: random, zero_point: middle}
  - {dtype: float16, shape: [260, 4, 1], layout: channels_first, values: non_finite}
  - {dtype: float16, shape: [5, 4, 7, 1, 1], values: -0.001..0.001, scale: decimal}
  - {dtype: float16, shape: [], values: sweep, scale: random}
  - {dtype: float16, shape: [1, 8, 5, 2, 7, 1], values: random, zero_point: max}
  - {dtype: float16, shape: [261], layout: channels_first, values: -0.000000001..0.000000001}
  - {dtype: float32, shape: [1, 6, 64, 3], layout: channels_first, values: 10000..10001}
  - {dtype: float32, shape: [16, 3, 4, 5], layout: channels_first, values: 1..1}
  - {dtype: float32, shape: [1, 1, 1030, 1, 1], layout: channels_first, values: ties}
  - {dtype: float32, shape: [5, 3, 1, 16, 3, 1], values: -0.000000001..0.000000001, zero_point: min}
  - {dtype: float32, shape: [1, 16], values: 100..101}
  - {dtype: float32, shape: [1, 3, 7, 17, 3], values: 0..0}
  - {dtype: float32, shape: [1, 67, 4], layout: channels_first}
  - {dtype: float32, shape: [2, 17], values: 0..0}
  - {dtype: float32, shape: [2, 2], layout: channels_first, values: non_finite}
  - {dtype: float32, shape: [32], layout: channels_first, values: min}
  - {dtype: float32, shape: [1, 5, 131, 1, 1, 1], layout: channels_first, values: 1..1}
  - {dtype: float32, shape: [1, 1, 65539, 1]}
