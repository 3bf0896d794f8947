# Pairs of facts that the other specs lack. Written by `python -m tools.gaps`.
op: gru
rows:
  - {dtype: float32, shape: [1, 131, 2], values: 100..101, hidden_zero_point: middle, units: 6}
  - {dtype: float32, shape: [7, 8, 16], layout: channels_first, values: 10000..10001, zero_point: random, hidden_values: extremes, linear_before_reset: true}
  - {dtype: float32, shape: [2, 4, 2], values: 1..1, bias_values: -1000000000..1000000000, units: 7, direction: bidirectional, linear_before_reset: true}
  - {dtype: float32, shape: [4, 4, 7], values: -0.000000001..0.000000001, units: 3}
  - {dtype: float32, shape: [1, 1, 7], layout: channels_first, values: extremes, weights_values: ties, units: 16, linear_before_reset: true}
  - {dtype: float32, shape: [2, 8, 3], values: ties, hidden_values: fine_steps}
  - {dtype: float32, shape: [1, 261, 2], values: min, recurrent_values: sweep}
  - {dtype: float32, shape: [6, 67, 1], values: negative, zero_point: random, units: 2}
  - {dtype: float32, shape: [4, 32, 5], values: -1000000000..1000000000, recurrent_scale: random, hidden_values: ties, hidden_zero_point: middle, units: 6}
  - {dtype: float32, shape: [1, 1, 261], layout: channels_first, bias_values: extremes, units: 1}
  - {dtype: float32, shape: [2, 4, 2], layout: channels_first, values: -0.001..0.001, units: 3, direction: bidirectional}
  - {dtype: float32, shape: [1, 1, 3], values: max, bias_scale: decimal, hidden_scale: decimal, units: 2}
  - {dtype: float32, shape: [3, 2, 2], weights_zero_point: middle, units: 32}
  - {dtype: float32, shape: [2, 2, 4], recurrent_values: 1..1, bias_zero_point: middle, units: 16}
  - {dtype: float32, shape: [4, 5, 7], layout: channels_first, values: extremes, weights_scale: random, recurrent_values: min, hidden_zero_point: random, units: 3}
  - {dtype: float32, shape: [1, 67, 16], layout: channels_first, values: 0..1, bias_scale: power_of_two, hidden_values: -2..2, units: 1}
  - {dtype: float32, shape: [1, 4, 7], values: 10000..10001, hidden_values: random, hidden_scale: random, units: 2, direction: bidirectional}
  - {dtype: float32, shape: [1, 260, 1], layout: channels_first, units: 3}
  - {dtype: float32, shape: [1, 65539, 1], units: 1}
