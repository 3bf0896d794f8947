# Pairs of facts that the other specs lack. Written by `python -m tools.gaps`.
op: sqrt
rows:
  - {dtype: float32, shape: [17, 4, 12, 1, 1], values: 10000..10001}
  - {dtype: float32, shape: [64, 5, 1, 4], values: 0..0}
  - {dtype: float32, shape: [1, 67, 2, 3, 2], layout: channels_first, values: 100..101, scale: random, output_zero_point: min}
  - {dtype: float32, shape: [1030, 1, 1], values: 0..1, zero_point: min, multiplier: tiny}
  - {dtype: float32, shape: [1030], values: max, output_zero_point: min}
  - {dtype: float32, shape: [3, 1, 3, 7, 5, 1], values: max, output_zero_point: middle}
  - {dtype: float32, shape: [64, 16], layout: channels_first, values: 10000..10001, scale: power_of_two}
  - {dtype: int16, shape: [5, 1, 131, 1], values: 0..1}
  - {dtype: int16, shape: [6, 4, 6, 1, 5]}
  - {dtype: int8, shape: [5, 3, 6, 7, 1], layout: channels_first, scale: random}
  - {dtype: int8, shape: [], layout: channels_first, values: 100..101, zero_point: middle, output_zero_point: middle}
  - {dtype: int8, shape: [7, 1, 8, 7, 1, 2]}
  - {dtype: int8, shape: [16, 64, 1]}
  - {dtype: int8, shape: [1, 2], values: sweep, scale: decimal}
  - {dtype: int8, shape: [1, 1, 65539, 1]}
