# Pairs of facts that the other specs lack. Written by `python -m tools.gaps`.
op: instance_normalization
rows:
  - {dtype: bfloat16, shape: [4, 8, 1], values: 100..101, bias_values: extremes}
  - {dtype: bfloat16, shape: [3, 1, 33, 1, 4], layout: channels_first, scale: power_of_two, gain_zero_point: middle}
  - {dtype: bfloat16, shape: [7, 2, 5, 4], values: -20000..20000, bias_values: 100..101, bias_scale: decimal, epsilon: 0.001}
  - {dtype: bfloat16, shape: [4, 16, 2], layout: channels_first, gain_scale: none, bias_values: 100..101, epsilon: 1e-12}
  - {dtype: float16, shape: [1, 1, 1, 1, 1], epsilon: 0.001}
  - {dtype: float16, shape: [2, 32, 1, 3, 1, 1], layout: channels_first, bias_values: 100..101}
  - {dtype: float16, shape: [8, 1, 3, 16, 2], layout: channels_first}
  - {dtype: float16, shape: [3, 4, 3, 2], values: -20000..20000, bias_values: -100..100, bias_scale: none, epsilon: 0.5}
  - {dtype: float16, shape: [2, 1, 2, 5], values: min}
  - {dtype: float32, shape: [1, 32, 1, 1, 1, 1], layout: channels_first, values: -0.000000001..0.000000001, bias_scale: power_of_two}
  - {dtype: float32, shape: [1, 260, 1, 1], values: non_finite, gain_values: random, bias_values: random}
  - {dtype: float32, shape: [64, 2, 1, 4], layout: channels_first, values: extremes}
  - {dtype: float32, shape: [7, 16, 1], layout: channels_first, values: 10000..10001, gain_values: negative, bias_scale: random, bias_zero_point: random, epsilon: 1e-12}
  - {dtype: float32, shape: [260, 1, 1], values: max, gain_values: random, epsilon: 1e-12}
  - {dtype: float32, shape: [1, 1, 1, 1, 1, 1], layout: channels_first, values: -0.000000001..0.000000001, bias_scale: power_of_two}
  - {dtype: float32, shape: [3, 67, 1, 7], values: 100..101, gain_values: max}
  - {dtype: float32, shape: [19, 1, 67, 1], bias_values: max}
  - {dtype: float32, shape: [6, 8, 1, 1, 8], values: extremes, gain_values: extremes}
  - {dtype: float32, shape: [3, 1, 16, 8, 1], values: -20000..20000}
  - {dtype: float32, shape: [3, 3, 9, 5, 2], layout: channels_first, values: 0..0, gain_scale: none, bias_values: -1000000000..1000000000, bias_scale: random}
  - {dtype: float32, shape: [65539, 1, 1]}
  - {dtype: float16, shape: [67, 4, 1, 2], values: 100..101, epsilon: 1e-12}
