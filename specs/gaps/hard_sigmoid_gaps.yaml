# Pairs of facts that the other specs lack. Written by `python -m tools.gaps`.
op: hard_sigmoid
rows:
  - {dtype: float32, shape: [1, 3, 19, 1, 1], values: 10000..10001}
  - {dtype: float32, shape: [3, 17, 6, 3], values: min}
  - {dtype: float32, shape: [4, 1, 2, 4, 4, 6], layout: channels_first, values: -0.000000001..0.000000001, zero_point: random, alpha: 0.0039726463, beta: -1.1137447}
  - {dtype: float32, shape: [4, 8, 2, 2, 1, 7], values: 100..101, scale: power_of_two}
  - {dtype: float32, shape: [5, 2, 67], layout: channels_first, values: ties, alpha: 1.8604953, beta: 1.0}
  - {dtype: float32, shape: [1, 1, 1, 1, 260, 1], layout: channels_first, values: 0..1, beta: 56.949432}
  - {dtype: float32, shape: [1, 261], values: negative, beta: -3.5257227}
  - {dtype: float32, shape: [3, 16, 8], layout: channels_first, values: -0.000000001..0.000000001, scale: power_of_two}
  - {dtype: float32, shape: [5, 32], layout: channels_first, values: 0..0, beta: 1.0287781}
  - {dtype: float32, shape: [17, 6], values: non_finite, zero_point: min, alpha: 0.5}
  - {dtype: float32, shape: [6, 33, 2, 1], values: random, scale: power_of_two, alpha: 1.0}
  - {dtype: float32, shape: [3, 3, 3, 3], layout: channels_first, values: ties, scale: none}
  - {dtype: float32, shape: [5, 3, 1, 16, 2], values: 10000..10001}
  - {dtype: float32, shape: [3, 1, 131], layout: channels_first, values: 1..1, beta: -1.0}
  - {dtype: float32, shape: [19, 1, 7, 4, 3, 1], values: extremes, zero_point: random}
  - {dtype: float32, shape: [8, 1, 4, 4, 5], layout: channels_first, values: 1..1, alpha: 1.0}
  - {dtype: float32, shape: [1, 1030], scale: none}
  - {dtype: float32, shape: [2, 1, 1, 16], layout: channels_first, values: negative}
  - {dtype: float32, shape: [4], values: non_finite, zero_point: max, alpha: -0.5236709, beta: -0.125}
  - {dtype: float32, shape: [260, 3], values: 10000..10001, beta: 0.25}
  - {dtype: float32, shape: [16, 16, 1, 1], values: 100..101, alpha: -3.6614878, beta: 1.7479727}
  - {dtype: float32, shape: [260, 1, 1], layout: channels_first, scale: random, zero_point: random, alpha: 1.0417254}
  - {dtype: float32, shape: [17, 19, 2, 2], values: -0.000000001..0.000000001}
  - {dtype: float32, shape: [7, 17, 6], values: 100..101, zero_point: max, beta: -0.8194563}
  - {dtype: float32, shape: [65539, 1, 1]}
