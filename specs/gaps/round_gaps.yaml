# Pairs of facts that the other specs lack. Written by `python -m tools.gaps`.
op: round
rows:
  - {dtype: bfloat16, shape: [1, 2, 17, 1], layout: channels_first, values: negative, scale: random}
  - {dtype: bfloat16, shape: [1, 131, 1], layout: channels_first, values: 10000..10001}
  - {dtype: bfloat16, shape: [1, 1, 1], layout: channels_first}
  - {dtype: float16, shape: [1, 8, 7, 8], values: 100..101}
  - {dtype: float16, shape: [2, 2, 1, 2], layout: channels_first, values: 10000..10001}
  - {dtype: float16, shape: [1, 1, 1, 64, 1], values: negative}
  - {dtype: float16, shape: [1, 6, 3], values: -0.001..0.001, zero_point: max}
  - {dtype: float16, shape: [], layout: channels_first}
  - {dtype: float16, shape: [3, 16, 2, 3, 1, 3], layout: channels_first, scale: random}
  - {dtype: float16, shape: [67, 4], values: -0.000000001..0.000000001, zero_point: min}
  - {dtype: float32, shape: [6, 3, 1, 16, 4], values: 10000..10001}
  - {dtype: float32, shape: [1, 64, 16], values: min}
  - {dtype: float32, shape: [6, 7, 3, 1], layout: channels_first, values: -0.000000001..0.000000001}
  - {dtype: float32, shape: [1, 5], values: 100..101}
  - {dtype: float32, shape: [3, 1, 19, 33], values: 0..0, scale: decimal}
  - {dtype: float32, shape: [7, 16, 6], layout: channels_first, values: -0.000000001..0.000000001}
  - {dtype: float32, shape: [1, 1, 4, 1], layout: channels_first, values: non_finite}
  - {dtype: float32, shape: [1, 6], values: 0..0, scale: random}
  - {dtype: float32, shape: [260, 1], layout: channels_first, values: -20000..20000}
  - {dtype: float32, shape: [1, 65539]}
  - {dtype: float32, shape: [1, 65539, 1, 1]}
