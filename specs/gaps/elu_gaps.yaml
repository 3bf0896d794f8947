# Pairs of facts that the other specs lack. Written by `python -m tools.gaps`.
op: elu
rows:
  - {dtype: float32, shape: [1, 1, 17, 5, 6], layout: channels_first, values: 10000..10001}
  - {dtype: float32, shape: [16, 3, 32, 1], values: min, zero_point: random, output_zero_point: middle}
  - {dtype: float32, shape: [1, 1, 261, 5], values: -0.000000001..0.000000001}
  - {dtype: float32, shape: [3, 67, 6], values: 0..0}
  - {dtype: float32, shape: [3, 12, 9, 1], values: ties, output_zero_point: min}
  - {dtype: float32, shape: [2, 16, 1, 16], values: 10000..10001}
  - {dtype: float32, shape: [1, 2], layout: channels_first, values: -100..100, output_zero_point: random}
  - {dtype: float32, shape: [131], values: 1..1, scale: random}
  - {dtype: float32, shape: [2, 260], values: 100..101}
  - {dtype: float32, shape: [33, 16], layout: channels_first, values: 1..1}
  - {dtype: float32, shape: [16, 16], layout: channels_first, values: -100..100, multiplier: near_one}
  - {dtype: int8, shape: [261, 1, 1, 1, 2]}
  - {dtype: int8, shape: [1, 3, 5, 4, 1, 2], values: -2..2, seed: 1}
  - {dtype: int8, shape: [], layout: channels_first, values: ties, multiplier: below_one}
  - {dtype: int8, shape: [16, 1], multiplier: one}
  - {dtype: int8, shape: [1, 1, 3], layout: channels_first, values: -2..2}
  - {dtype: int8, shape: [2, 261], layout: channels_first}
  - {dtype: float32, shape: [65539]}
  - {dtype: float32, shape: [65539, 1, 1, 1]}
