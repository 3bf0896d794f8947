# Pairs of facts that the other specs lack. Written by `python -m tools.gaps`.
op: ceil
rows:
  - {dtype: bfloat16, shape: [1, 1, 2, 261, 1, 1], values: negative}
  - {dtype: bfloat16, shape: [3, 3, 4, 5], values: 10000..10001}
  - {dtype: bfloat16, shape: [2, 2, 5, 6], values: -100..100}
  - {dtype: float16, shape: [2, 7, 32, 1, 1], values: -100..100}
  - {dtype: float16, shape: [9, 1, 3, 32], layout: channels_first, values: max}
  - {dtype: float16, shape: [1, 4, 5], values: -20000..20000, scale: decimal}
  - {dtype: float16, shape: [19, 5, 2, 5], layout: channels_first}
  - {dtype: float16, shape: [], layout: channels_first}
  - {dtype: float16, shape: [3, 3, 17, 1, 2, 2], values: -2..2}
  - {dtype: float16, shape: [1, 3], layout: channels_first, values: -100..100, zero_point: min}
  - {dtype: float16, shape: [260], layout: channels_first, values: 100..101, zero_point: middle}
  - {dtype: float16, shape: [3, 3, 1, 6, 17, 1], layout: channels_first, values: 0..0}
  - {dtype: float32, shape: [1, 1, 260, 1], layout: channels_first, values: 100..101}
  - {dtype: float32, shape: [1, 260, 3], values: 1..1}
  - {dtype: float32, shape: [2, 4, 6, 5], values: -0.000000001..0.000000001}
  - {dtype: float32, shape: [3, 3, 3, 1, 4, 4], values: 10000..10001}
  - {dtype: float32, shape: [1, 2]}
  - {dtype: float32, shape: [5], values: 0..0, scale: power_of_two}
  - {dtype: float32, shape: [1, 1, 261, 1, 1], layout: channels_first, values: 1..1}
  - {dtype: float32, shape: [1, 2, 8, 4], values: min}
  - {dtype: float32, shape: [2, 16, 32, 1], layout: channels_first}
  - {dtype: float32, shape: [1, 65539, 1, 1]}
