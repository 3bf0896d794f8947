# Pairs of facts that the other specs lack. Written by `python -m tools.gaps`.
op: relu6
rows:
  - {dtype: bfloat16, shape: [6, 4, 1, 3, 1], values: 100..101}
  - {dtype: bfloat16, shape: [1, 1, 1, 1], layout: channels_first, zero_point: min}
  - {dtype: float16, shape: [4, 5, 8, 2], values: 100..101}
  - {dtype: float16, shape: [3, 7, 32, 2], layout: channels_first, values: max}
  - {dtype: float16, shape: [4, 7, 6, 12, 1], values: negative, output_zero_point: middle}
  - {dtype: float16, shape: []}
  - {dtype: float16, shape: [3, 32, 3, 2, 1, 3]}
  - {dtype: float32, shape: [1, 2, 2, 4, 17, 2], values: 100..101}
  - {dtype: float32, shape: [2, 1, 16, 64], values: min}
  - {dtype: float32, shape: [1, 3, 2], values: 10000..10001}
  - {dtype: float32, shape: [17, 1, 1, 1, 1], values: -0.000000001..0.000000001, scale: random}
  - {dtype: float32, shape: [261, 5, 1], values: 0..0}
  - {dtype: float32, shape: [], layout: channels_first, values: non_finite}
  - {dtype: float32, shape: [1, 1, 1030], layout: channels_first}
  - {dtype: float32, shape: [4, 67], layout: channels_first, values: 10000..10001}
  - {dtype: float32, shape: [1, 3], layout: channels_first, values: 1..1, scale: power_of_two}
  - {dtype: float32, shape: [2, 16, 32], layout: channels_first, values: non_finite}
  - {dtype: float32, shape: [2], values: ties}
  - {dtype: int16, shape: [2, 2, 5, 16, 3, 1], layout: channels_first, zero_point: min}
  - {dtype: int8, shape: [33, 6, 1, 1, 1, 3], output_zero_point: min}
  - {dtype: int8, shape: []}
  - {dtype: int8, shape: [1, 9, 16, 6]}
  - {dtype: uint8, shape: [3, 4, 67, 2, 1], output_zero_point: middle}
  - {dtype: uint8, shape: [3, 1, 6], layout: channels_first}
  - {dtype: uint8, shape: [], layout: channels_first}
  - {dtype: uint8, shape: [3, 8, 1, 6, 1, 1]}
  - {dtype: float32, shape: [65539, 1]}
