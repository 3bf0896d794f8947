# Pairs of facts that the other specs lack. Written by `python -m tools.gaps`.
op: reciprocal
rows:
  - {dtype: float32, shape: [7, 4, 8, 4, 1], values: 10000..10001}
  - {dtype: float32, shape: [2, 3, 4, 16], values: min}
  - {dtype: float32, shape: [1, 33, 1, 1], layout: channels_first, values: -0.000000001..0.000000001}
  - {dtype: float32, shape: [7, 1, 2, 1, 19, 5], layout: channels_first, values: 100..101}
  - {dtype: float32, shape: [32, 2], values: ties}
  - {dtype: float32, shape: [1, 3], values: non_finite, zero_point: middle}
  - {dtype: float32, shape: [7, 2, 1, 17, 3, 1], values: 1..1}
  - {dtype: float32, shape: [261], values: 0..0}
  - {dtype: float32, shape: [3, 16, 17], values: 100..101}
  - {dtype: float32, shape: [1, 2, 2], layout: channels_first, values: non_finite, zero_point: random}
  - {dtype: float32, shape: [5, 261], layout: channels_first, values: -0.000000001..0.000000001}
  - {dtype: float32, shape: [65539]}
  - {dtype: float32, shape: [65539, 1, 1, 1]}
