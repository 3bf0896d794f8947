# Pairs of facts that the other specs lack. Written by `python -m tools.gaps`.
op: axis_softmax
rows:
  - {dtype: bfloat16, shape: [2, 2, 1, 8], layout: channels_first, values: 10000..10001, axis: -1}
  - {dtype: bfloat16, shape: [5, 2, 4, 1, 2], layout: channels_first, values: -0.000000001..0.000000001, axis: 4}
  - {dtype: bfloat16, shape: [1030], values: fine_steps, axis: 0}
  - {dtype: float16, shape: [1, 8, 1, 6, 6], values: 10000..10001, axis: -1}
  - {dtype: float16, shape: [1, 1, 1, 1, 1], values: negative, axis: 2}
  - {dtype: float16, shape: [1030], layout: channels_first, axis: -1}
  - {dtype: float16, shape: [1, 1, 3, 5, 8, 6], layout: channels_first, values: -0.000000001..0.000000001, axis: 0}
  - {dtype: float16, shape: [4, 2, 6, 2, 5, 1], layout: channels_first, values: random, zero_point: random, axis: -1}
  - {dtype: float16, shape: [7, 5, 4, 3, 2], axis: 4}
  - {dtype: float16, shape: [3, 2, 5, 1, 2], layout: channels_first, values: 100..101, axis: -5}
  - {dtype: float32, shape: [2, 261], layout: channels_first, values: max, zero_point: middle, axis: 1}
  - {dtype: float32, shape: [1030], values: 10000..10001, scale: random, axis: 0}
  - {dtype: float32, shape: [1, 16, 16], layout: channels_first, values: 0..0, axis: 0}
  - {dtype: float32, shape: [32, 2, 2, 3, 1], layout: channels_first, values: -0.000000001..0.000000001, axis: -3}
  - {dtype: float32, shape: [32, 1, 3, 6], values: min, scale: decimal, zero_point: max, axis: -3}
  - {dtype: float32, shape: [1, 16, 32], values: 10000..10001, axis: -3}
  - {dtype: float32, shape: [5, 1, 4, 1, 4, 2], values: -100..100, axis: 5}
  - {dtype: float32, shape: [261, 2, 1, 1], layout: channels_first, values: max, zero_point: middle, axis: 3}
  - {dtype: float32, shape: [2, 8, 1, 5, 5], values: extremes, scale: power_of_two, axis: 4}
  - {dtype: float32, shape: [3, 1, 2, 2, 2], layout: channels_first, values: max, axis: -3}
  - {dtype: float32, shape: [7, 2, 19, 1], values: 10000..10001, axis: -2}
  - {dtype: float32, shape: [1030], values: 0..0, axis: 0}
