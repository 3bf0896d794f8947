# Pairs of facts that the other specs lack. Written by `python -m tools.gaps`.
op: rsqrt
rows:
  - {dtype: float32, shape: [1, 3, 2], layout: channels_first, values: 100..101}
  - {dtype: float32, shape: [1, 6, 64, 5], layout: channels_first, values: 1..1}
  - {dtype: float32, shape: [67, 3, 5], layout: channels_first, values: 10000..10001, multiplier: near_one}
  - {dtype: float32, shape: [1, 1, 1, 1], values: -20000..20000, scale: random, multiplier: one}
  - {dtype: float32, shape: [3, 8, 16, 5], layout: channels_first, values: non_finite}
  - {dtype: float32, shape: [7, 3, 2], values: max}
  - {dtype: float32, shape: [17], values: max, scale: power_of_two, multiplier: one}
  - {dtype: int16, shape: [2, 1, 260], values: extremes}
  - {dtype: int16, shape: [33, 6, 2, 1], scale: power_of_two}
  - {dtype: int8, shape: [131, 1, 1, 8, 1], layout: channels_first}
  - {dtype: int8, shape: [], layout: channels_first, scale: power_of_two, multiplier: power_of_two}
  - {dtype: int8, shape: [1, 1, 1, 8, 1, 33], scale: power_of_two}
  - {dtype: int8, shape: [1, 65539, 1]}
