# Pairs of facts that the other specs lack. Written by `python -m tools.gaps`.
op: softplus
rows:
  - {dtype: float32, shape: [32, 3, 17], values: 10000..10001, scale: none}
  - {dtype: float32, shape: [67, 4], values: max}
  - {dtype: float32, shape: [5, 16, 8, 1, 1], layout: channels_first, values: -0.000000001..0.000000001}
  - {dtype: float32, shape: [131, 2], values: ties}
  - {dtype: float32, shape: [1, 1, 1, 1], layout: channels_first}
  - {dtype: float32, shape: [6, 19, 6, 1], values: 0..0}
  - {dtype: float32, shape: [8, 1, 3, 4, 9, 2], layout: channels_first, values: negative, scale: power_of_two}
  - {dtype: float32, shape: [1, 260, 7], layout: channels_first, values: 100..101}
  - {dtype: float32, shape: [1030], layout: channels_first, values: 0..0, scale: decimal}
  - {dtype: float32, shape: [5, 4, 1, 2, 2, 5], values: 1..1, zero_point: max}
  - {dtype: float32, shape: [1, 65539]}
  - {dtype: float32, shape: [65539, 1, 1, 1]}
