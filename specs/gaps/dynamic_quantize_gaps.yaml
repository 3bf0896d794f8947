# Pairs of facts that the other specs lack. Written by `python -m tools.gaps`.
op: dynamic_quantize
rows:
  - {dtype: float32, shape: [5, 1, 1, 1], layout: channels_first, values: 10000..10001, scale: power_of_two}
  - {dtype: float32, shape: [64, 16], values: -0.000000001..0.000000001}
  - {dtype: float32, shape: [1, 1, 1, 1030], layout: channels_first, values: 100..101}
  - {dtype: float32, shape: [1, 131, 1, 1, 1, 2], layout: channels_first, values: 0..0}
  - {dtype: float32, shape: [19, 4, 19, 1], values: 100..101}
  - {dtype: float32, shape: [4, 1, 1, 1], layout: channels_first, values: min}
  - {dtype: float32, shape: [1, 2, 4, 7, 2, 4], values: 10000..10001}
  - {dtype: float32, shape: [65539, 1]}
