# Pairs of facts that the other specs lack. Written by `python -m tools.gaps`.
op: sin
rows:
  - {dtype: float16, shape: [1, 8, 2, 4, 7], values: 100..101}
  - {dtype: float16, shape: [16, 3], layout: channels_first, values: 10000..10001}
  - {dtype: float16, shape: [2, 261, 1], values: random}
  - {dtype: float16, shape: [1, 1, 1, 33], layout: channels_first, values: -20000..20000}
  - {dtype: float16, shape: [], layout: channels_first}
  - {dtype: float16, shape: [6, 17, 7, 1, 1, 2], layout: channels_first, values: random}
  - {dtype: float16, shape: [2, 32, 5, 3], layout: channels_first, values: negative}
  - {dtype: float32, shape: [17, 3, 5, 2], values: min}
  - {dtype: float32, shape: [2, 2, 1], values: 10000..10001, zero_point: min}
  - {dtype: float32, shape: [3, 8, 16, 1], layout: channels_first, values: -100..100, zero_point: max}
  - {dtype: float32, shape: [1, 1, 1, 1], values: 100..101}
  - {dtype: float32, shape: [4, 67, 2], values: ties}
  - {dtype: float32, shape: [16, 1, 3, 1, 12], values: 0..0}
  - {dtype: float32, shape: [1, 261, 2, 3], values: -0.000000001..0.000000001, scale: none}
  - {dtype: float32, shape: [261], layout: channels_first, values: max}
  - {dtype: float32, shape: [1, 2, 1], layout: channels_first, values: 0..0}
  - {dtype: float32, shape: [2, 3, 19, 3, 1], values: 100..101}
  - {dtype: float32, shape: [3, 32], layout: channels_first, values: max}
  - {dtype: float32, shape: [1, 65539]}
  - {dtype: float32, shape: [1, 65539, 1, 1]}
