# Pairs of facts that the other specs lack. Written by `python -m tools.gaps`.
op: log
rows:
  - {dtype: float32, shape: [67, 6, 1], layout: channels_first, values: 10000..10001, scale: decimal, zero_point: max}
  - {dtype: float32, shape: [33, 32], values: max}
  - {dtype: float32, shape: [1, 1, 2, 64, 2], values: 10000..10001}
  - {dtype: float32, shape: [2, 3, 33, 1], layout: channels_first, values: max}
  - {dtype: float32, shape: [3, 16, 2, 3], layout: channels_first, values: 100..101}
  - {dtype: float32, shape: [1, 260, 1, 3, 1], layout: channels_first, values: 1..1}
  - {dtype: float32, shape: [67, 2], values: 100..101}
  - {dtype: int16, shape: [1, 3, 6, 3], layout: channels_first, values: 0..1, scale: decimal}
  - {dtype: int8, shape: [3, 5, 3, 8, 2], layout: channels_first, values: -2..2}
  - {dtype: int8, shape: [], zero_point: max, multiplier: one}
  - {dtype: int8, shape: [4, 2, 3, 3, 4, 1], values: ties}
  - {dtype: int8, shape: [1, 1, 67, 16], values: random, scale: power_of_two}
  - {dtype: int8, shape: [1030]}
  - {dtype: int8, shape: [1, 64], layout: channels_first}
  - {dtype: int8, shape: [65539]}
  - {dtype: int16, shape: [65539, 1, 1, 1]}
