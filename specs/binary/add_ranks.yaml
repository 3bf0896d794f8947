# Scalars and operands of different ranks, in both orders, as inputs and as constants. After: shapes aligned at the
# wrong end, and constants that are folded or packed wrongly.
op: [add, sub, mul]
matrix:
  dtype: [float32, int8, uint8, int16, int32]
  shape: &shapes [[], [1], [19], [3, 1], [3, 19], [2, 1, 19], [2, 2, 3, 19]]
  b_shape: *shapes
  constant: [none, a, b]
cover: 3
exclude:
  - {shape: [[], [1]], b_shape: [[], [1]], dtype: [uint8, int16, int32]}
