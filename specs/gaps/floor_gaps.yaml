# Pairs of facts that the other specs lack. Written by `python -m tools.gaps`.
op: floor
rows:
  - {dtype: bfloat16, shape: [8, 4, 5, 2], values: 100..101, scale: decimal, zero_point: min}
  - {dtype: bfloat16, shape: [131, 2, 1, 1, 2], layout: channels_first, values: -20000..20000}
  - {dtype: bfloat16, shape: [64, 4, 2], layout: channels_first, values: min}
  - {dtype: bfloat16, shape: [4, 1, 1], layout: channels_first, values: -0.001..0.001}
  - {dtype: float16, shape: [1, 8, 7], layout: channels_first, values: 100..101, scale: power_of_two}
  - {dtype: float16, shape: [2, 1, 7, 64, 1], values: -20000..20000}
  - {dtype: float16, shape: [2, 2, 7, 2], values: min, scale: none}
  - {dtype: float16, shape: [2, 19, 19, 1], layout: channels_first}
  - {dtype: float16, shape: [], values: -20000..20000}
  - {dtype: float16, shape: [7, 1, 1, 8, 2, 5], values: -100..100}
  - {dtype: float16, shape: [1, 1030], layout: channels_first, values: random}
  - {dtype: float32, shape: [1, 19, 4, 4], layout: channels_first, values: min}
  - {dtype: float32, shape: [16, 3, 1, 1], values: 10000..10001, scale: none}
  - {dtype: float32, shape: [1, 2], layout: channels_first, values: 100..101}
  - {dtype: float32, shape: [4, 1, 32, 1], layout: channels_first, values: -0.000000001..0.000000001}
  - {dtype: float32, shape: [3, 32], values: 0..0}
  - {dtype: float32, shape: [17], layout: channels_first, values: 1..1}
  - {dtype: float32, shape: [1, 5, 2, 7, 7], values: 10000..10001, scale: power_of_two}
  - {dtype: float32, shape: [6, 8, 1, 2, 1], layout: channels_first, values: 1..1}
  - {dtype: float32, shape: [1, 1, 4], layout: channels_first, values: non_finite}
  - {dtype: float32, shape: [1, 2, 261, 1], layout: channels_first, values: ties}
  - {dtype: float32, shape: [1, 1, 7], values: min}
  - {dtype: float32, shape: [1, 65539, 1, 1]}
