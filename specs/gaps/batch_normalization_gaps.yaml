# Pairs of facts that the other specs lack. Written by `python -m tools.gaps`.
op: batch_normalization
rows:
  - {dtype: bfloat16, shape: [5, 1, 1, 64, 1, 1], bias_values: -20000..20000, epsilon: 0.001}
  - {dtype: bfloat16, shape: [5, 5, 1, 2, 8], layout: channels_first, values: max, epsilon: 1e-12}
  - {dtype: bfloat16, shape: [1, 64], mean_values: ties, epsilon: 0.5}
  - {dtype: float16, shape: [5, 1, 67, 1, 1], values: negative, mean_values: random}
  - {dtype: float16, shape: [2, 4, 1, 5, 19], layout: channels_first, values: 10000..10001, gain_scale: power_of_two, epsilon: 1e-06}
  - {dtype: float16, shape: [1, 19], layout: channels_first, values: 100..101}
  - {dtype: float16, shape: [1, 16, 6, 4, 1, 2], gain_scale: decimal, mean_zero_point: middle, epsilon: 0.001}
  - {dtype: float16, shape: [1, 131, 2, 3], layout: channels_first, values: 0..0}
  - {dtype: float16, shape: [33, 3, 2], values: -0.001..0.001, variance_values: random}
  - {dtype: float32, shape: [1, 3, 3, 4, 2, 3], layout: channels_first, values: 10000..10001, zero_point: max, mean_values: -1000000000..1000000000, mean_scale: decimal, epsilon: 1e-12}
  - {dtype: float32, shape: [1, 260, 1, 1], values: -0.001..0.001, scale: decimal, zero_point: min, variance_values: 100..101, epsilon: 0.001}
  - {dtype: float32, shape: [32, 32], layout: channels_first, mean_zero_point: random, variance_scale: decimal}
  - {dtype: float32, shape: [3, 3], layout: channels_first, values: max, variance_values: random, epsilon: 0.001}
  - {dtype: float32, shape: [1, 7, 1, 8], layout: channels_first, values: -0.000000001..0.000000001, variance_values: ties}
  - {dtype: float32, shape: [32, 4, 4], values: 100..101, gain_zero_point: middle, epsilon: 0.001}
  - {dtype: float32, shape: [3, 1, 1, 260], values: 0..0, epsilon: 1e-06}
  - {dtype: float32, shape: [1, 5, 19, 5], layout: channels_first, values: extremes, mean_values: -0.000000001..0.000000001, epsilon: 0.5}
  - {dtype: float32, shape: [1, 260], layout: channels_first, gain_values: max, epsilon: 0.5}
  - {dtype: float32, shape: [261, 1, 3, 1], layout: channels_first}
  - {dtype: float32, shape: [5, 2, 4, 16, 2], layout: channels_first, values: 10000..10001, scale: decimal, mean_values: min}
  - {dtype: float32, shape: [1, 1], mean_scale: random, variance_scale: decimal}
  - {dtype: float32, shape: [5, 5, 6, 5], layout: channels_first, values: 10000..10001, gain_values: ties, gain_zero_point: middle}
  - {dtype: float32, shape: [2, 6, 1, 4, 4, 1], layout: channels_first, values: 10000..10001, gain_values: extremes, variance_scale: random, epsilon: 1e-06}
  - {dtype: float32, shape: [12, 16, 3], values: min}
  - {dtype: float32, shape: [1, 260], scale: random}
  - {dtype: float32, shape: [12, 1, 1, 8, 7], values: 100..101}
  - {dtype: float32, shape: [65539, 1, 1]}
