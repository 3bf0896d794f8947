# Pairs of facts that the other specs lack. Written by `python -m tools.gaps`.
op: logical_or
rows:
  - {dtype: bool, shape: [4, 1, 261], layout: channels_first, values: non_finite, zero_point: max, b_values: random, b_shape: [261]}
  - {dtype: bool, shape: [7, 3, 261, 1], layout: channels_first, b_shape: [3, 261, 1], a_broadcast: [0, 1], b_broadcast: [2]}
  - {dtype: bool, shape: [65539, 1]}
