# Pairs of facts that the other specs lack. Written by `python -m tools.gaps`.
op: directional_lstm
rows:
  - {dtype: float32, shape: [4, 33, 6], values: 10000..10001, recurrent_values: sweep, units: 5}
  - {dtype: float32, shape: [3, 32, 1], layout: channels_first, values: min, units: 5}
  - {dtype: float32, shape: [1, 1, 32], layout: channels_first, values: -1000000000..1000000000, recurrent_values: 10000..10001, units: 1}
  - {dtype: float32, shape: [1, 8, 5], layout: channels_first, values: -0.000000001..0.000000001}
  - {dtype: float32, shape: [5, 3, 3], values: ties, weights_zero_point: max, bias_values: 10000..10001, units: 2}
  - {dtype: float32, shape: [1, 3, 2], weights_values: 0..0, recurrent_zero_point: min, bias_scale: decimal, units: 17, direction: bidirectional}
  - {dtype: float32, shape: [1, 16, 4], layout: channels_first, weights_scale: power_of_two, units: 16}
  - {dtype: float32, shape: [1, 261, 8], units: 1}
  - {dtype: float32, shape: [2, 5, 6], layout: channels_first, values: 100..101, weights_zero_point: middle, hidden_values: max, hidden_zero_point: random}
  - {dtype: float32, shape: [1, 19, 1], values: 0..0, bias_values: fine_steps, units: 1}
  - {dtype: float32, shape: [2, 4, 260], hidden_zero_point: middle, units: 1}
  - {dtype: float32, shape: [4, 2, 1], layout: channels_first, values: -0.001..0.001, recurrent_values: -0.000000001..0.000000001, units: 5}
  - {dtype: float32, shape: [5, 6, 3], layout: channels_first, values: negative, bias_values: -0.001..0.001, units: 2}
  - {dtype: float32, shape: [7, 2, 8], layout: channels_first, values: 100..101, recurrent_scale: power_of_two, cell_scale: random, units: 8}
  - {dtype: float32, shape: [6, 2, 131], values: random, weights_values: 0..0, units: 2}
  - {dtype: float32, shape: [1, 1, 2], values: 10000..10001, scale: decimal, recurrent_zero_point: min, units: 1}
