# Pairs of facts that the other specs lack. Written by `python -m tools.gaps`.
op: erf
rows:
  - {dtype: float32, shape: [1, 131, 1], layout: channels_first, values: 10000..10001}
  - {dtype: float32, shape: [19, 9, 2], layout: channels_first, values: min}
  - {dtype: float32, shape: [1, 1, 1, 2], values: -100..100}
  - {dtype: float32, shape: [3, 16, 8, 1, 3], values: -0.000000001..0.000000001}
  - {dtype: float32, shape: [16, 1, 1, 1, 1, 1], layout: channels_first, values: 0..0, zero_point: middle}
  - {dtype: float32, shape: [2, 5, 64, 1, 1], layout: channels_first, values: ties, zero_point: random}
  - {dtype: float32, shape: [1, 64], values: max, scale: none}
  - {dtype: float32, shape: [260, 4, 1, 1], values: negative, zero_point: min}
  - {dtype: float32, shape: [1, 1030], layout: channels_first, values: -20000..20000}
  - {dtype: float32, shape: [33], values: 0..0}
  - {dtype: float32, shape: [2, 5, 17, 2], layout: channels_first, values: 10000..10001}
  - {dtype: float32, shape: [65539, 1, 1]}
