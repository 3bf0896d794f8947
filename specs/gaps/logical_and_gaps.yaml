# Pairs of facts that the other specs lack. Written by `python -m tools.gaps`.
op: logical_and
rows:
  - {dtype: bool, shape: [260, 2, 3], layout: channels_first, values: random, a_broadcast: [1]}
  - {dtype: bool, shape: [1, 5, 6, 2], b_shape: [32], a_broadcast: [1, 2, 3], constant: a}
  - {dtype: bool, shape: [1, 3, 131, 3, 5], values: min, b_values: 1..1, a_broadcast: [4], b_broadcast: [4], constant: b}
  - {dtype: bool, shape: [65539]}
  - {dtype: bool, shape: [1, 65539, 1, 1]}
