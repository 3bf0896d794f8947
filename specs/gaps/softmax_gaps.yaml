# Pairs of facts that the other specs lack. Written by `python -m tools.gaps`.
op: softmax
rows:
  - {dtype: bfloat16, shape: [17, 1, 1, 4, 3], values: 100..101, zero_point: middle, beta: 1.3978795}
  - {dtype: bfloat16, shape: [2, 260, 1, 1], values: negative}
  - {dtype: float16, shape: [6, 3, 1, 1, 64, 1]}
  - {dtype: float16, shape: [16, 67], values: min, zero_point: random}
  - {dtype: float16, shape: [1, 1, 1, 1], layout: channels_first, values: 100..101}
  - {dtype: float16, shape: [1, 4, 17, 2, 1], values: extremes}
  - {dtype: float16, shape: [261], layout: channels_first, values: 0..1, wide_output: true, beta: 10.729401}
  - {dtype: float16, shape: [1, 6, 3, 2], values: -0.001..0.001, wide_output: true, beta: 0.26283655}
  - {dtype: float16, shape: [1030], values: 10000..10001, scale: none, zero_point: max}
  - {dtype: float32, shape: [1, 8, 8, 2], values: -0.000000001..0.000000001}
  - {dtype: float32, shape: [1, 32, 6], values: extremes}
  - {dtype: float32, shape: [16, 16, 6, 1], layout: channels_first, values: 0..0, beta: 4.0}
  - {dtype: float32, shape: [19], values: 10000..10001, beta: 0.95089024}
  - {dtype: float32, shape: [1]}
  - {dtype: float32, shape: [3, 1, 131], values: max, wide_output: true, beta: 1.2546372}
  - {dtype: float32, shape: [1, 1, 33, 3, 3], values: -0.001..0.001}
  - {dtype: float32, shape: [261, 1, 1, 5], layout: channels_first, values: 100..101, scale: decimal, wide_output: true, beta: 3.6827002}
  - {dtype: float32, shape: [2, 1, 3], values: 100..101}
  - {dtype: float32, shape: [3, 3, 1, 4, 1, 1], values: -0.000000001..0.000000001}
  - {dtype: float32, shape: [1, 12, 2, 1, 2], values: 1..1, zero_point: middle, beta: 0.02514632}
  - {dtype: float32, shape: [1030], values: -0.000000001..0.000000001, beta: 32.0}
  - {dtype: int16, shape: [2, 16, 7, 1, 4], values: 0..1, wide_output: true, beta: 2.5273194}
  - {dtype: int8, shape: [6, 4, 1, 19, 3], values: -100..100, zero_point: min}
  - {dtype: int8, shape: [1, 7, 9, 2, 4, 2], values: random, scale: random}
  - {dtype: int8, shape: [1, 2, 1, 9, 3], layout: channels_first, scale: power_of_two, beta: 0.25696018}
  - {dtype: int8, shape: [1], layout: channels_first, beta: 1.1514059}
  - {dtype: uint8, shape: [5, 1, 3, 2, 4], zero_point: min}
