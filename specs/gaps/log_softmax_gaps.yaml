# Pairs of facts that the other specs lack. Written by `python -m tools.gaps`.
op: log_softmax
rows:
  - {dtype: bfloat16, shape: [1, 4, 1, 64, 1]}
  - {dtype: float16, shape: [67, 1, 7, 1, 1, 1], layout: channels_first, values: fine_steps, scale: decimal, zero_point: middle}
  - {dtype: float16, shape: [1, 17, 16, 1], values: 10000..10001}
  - {dtype: float16, shape: [1, 1, 1, 1], layout: channels_first, values: negative}
  - {dtype: float16, shape: [8, 4, 4, 2, 1], layout: channels_first, values: 0..1}
  - {dtype: float16, shape: [261], values: -0.000000001..0.000000001, zero_point: middle}
  - {dtype: float32, shape: [17, 64], layout: channels_first, values: 1..1, scale: decimal, zero_point: min}
  - {dtype: float32, shape: [1, 1, 16, 1, 1, 33], values: -0.001..0.001}
  - {dtype: float32, shape: [3, 1, 3, 1], values: -0.000000001..0.000000001}
  - {dtype: float32, shape: [2, 131, 2, 1], values: 0..0, scale: decimal}
  - {dtype: float32, shape: [1, 2, 1, 2, 5], layout: channels_first, values: 10000..10001}
  - {dtype: float32, shape: [1, 1, 1]}
  - {dtype: float32, shape: [1, 9, 19], values: min}
  - {dtype: float32, shape: [64, 3, 2, 4, 1], values: negative}
  - {dtype: float32, shape: [260], values: 1..1}
  - {dtype: int8, shape: [8, 5, 16, 2], values: -2..2}
  - {dtype: float32, shape: [65539, 1]}
