# Every small amount on every short axis, up to the most that a mirror allows and past a whole period of wrap. After:
# indices that fold or wrap only once.
op: pad
matrix:
  dtype: [float32, int8]
  shape: [[1..4]]
  pads: [[[0..4, 0..1]], [[1, 2..4]], [[9, 7]]]
  mode: [zero, edge, reflect, symmetric, wrap]
cover: all
exclude:
  - {shape: [1], mode: [edge, reflect, wrap]}
  - {shape: [[1], [2], [4]], mode: zero}
