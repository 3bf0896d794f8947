# Pairs of facts that the other specs lack. Written by `python -m tools.gaps`.
op: exp
rows:
  - {dtype: float32, shape: [4, 67], layout: channels_first, values: min, zero_point: min}
  - {dtype: float32, shape: [64, 1, 3, 1], layout: channels_first, values: -0.000000001..0.000000001, zero_point: max}
  - {dtype: float32, shape: [1, 1030], output_zero_point: middle}
  - {dtype: float32, shape: [5, 2, 67], values: 100..101}
  - {dtype: float32, shape: [1, 1, 1, 16, 64], values: 0..0, scale: power_of_two}
  - {dtype: float32, shape: [4, 2, 3, 32], layout: channels_first, values: ties, scale: decimal}
  - {dtype: float32, shape: [5, 5, 1], values: 1..1}
  - {dtype: float32, shape: [16, 16], layout: channels_first, multiplier: above_one}
  - {dtype: float32, shape: [2], values: max}
  - {dtype: int16, shape: [3, 2, 3, 8, 1, 1], values: 10000..10001, output_zero_point: max}
  - {dtype: int16, shape: [1, 1, 1, 1], values: random}
  - {dtype: int16, shape: [6, 2, 32], layout: channels_first, values: negative}
  - {dtype: int8, shape: [3, 2, 7, 1, 3, 8], layout: channels_first, values: -2..2, output_zero_point: random}
  - {dtype: int8, shape: [1, 1, 1, 1, 1, 1], values: 1..1}
  - {dtype: int8, shape: [5, 1, 3, 3, 4], scale: decimal, zero_point: min}
  - {dtype: int8, shape: [], layout: channels_first, values: 0..0, output_zero_point: max}
  - {dtype: int8, shape: [261, 2, 1], output_zero_point: min}
  - {dtype: int8, shape: [2, 8, 2], layout: channels_first}
  - {dtype: int8, shape: [3, 8], multiplier: power_of_two}
  - {dtype: float32, shape: [1, 65539, 1, 1]}
