# Pairs of facts that the other specs lack. Written by `python -m tools.gaps`.
op: square
rows:
  - {dtype: float32, shape: [12, 1, 16, 8, 1], values: 10000..10001, zero_point: middle}
  - {dtype: float32, shape: [6, 67], layout: channels_first, values: min, zero_point: random}
  - {dtype: float32, shape: [1, 4, 4, 2], values: -0.000000001..0.000000001}
  - {dtype: float32, shape: [1, 131, 2, 1], values: ties}
  - {dtype: float32, shape: [4, 1, 1, 1, 4], layout: channels_first, values: 100..101, zero_point: max}
  - {dtype: float32, shape: [4, 1, 4, 5], values: 0..0}
  - {dtype: float32, shape: [1, 1, 261]}
  - {dtype: float32, shape: [67, 4, 1], values: 1..1}
  - {dtype: float32, shape: [2, 3, 1, 3, 33, 1], layout: channels_first, values: 10000..10001, zero_point: random}
  - {dtype: float32, shape: [32, 2], values: 100..101}
  - {dtype: float32, shape: [64], values: max}
  - {dtype: float32, shape: [1, 3, 7, 7, 2], values: 1..1}
  - {dtype: float32, shape: [65539]}
  - {dtype: float32, shape: [65539, 1, 1, 1]}
