# Pairs of facts that the other specs lack. Written by `python -m tools.gaps`.
op: reduce_all
rows:
  - {dtype: bool, shape: [1, 1, 1, 6, 1, 67], axes: [-2, 4, 2, -4]}
  - {dtype: bool, shape: [2, 16, 32, 1, 1], values: non_finite, axes: [0, 2, -1, 3, 1], keep_dims: true}
  - {dtype: bool, shape: [2, 16, 1, 7, 4], layout: channels_first, values: negative, axes: [-5, -1, 0, -1, 0], keep_dims: true}
  - {dtype: bool, shape: [65539], axes: [0]}
  - {dtype: bool, shape: [1, 65539, 1], axes: [-3, 0, -3]}
