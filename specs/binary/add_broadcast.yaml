# Every way to broadcast four axes, in both operand orders. After: shortcuts that merge the wrong axes, and that swap
# the operands but not their scales, offsets or signs.
op: [add, sub]
matrix:
  dtype: [float32, int8]
  shape: [2, 3, 4, 5]
  a_broadcast: &axes [[], [0], [1], [2], [3], [0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3], [0, 1, 2], [0, 1, 3], [0, 2, 3], [1, 2, 3], [0, 1, 2, 3]]
  b_broadcast: *axes
cover: all
exclude:
  - {a_broadcast: &with_0 [[0], [0, 1], [0, 2], [0, 3], [0, 1, 2], [0, 1, 3], [0, 2, 3], [0, 1, 2, 3]], b_broadcast: *with_0}
  - {a_broadcast: &with_1 [[1], [0, 1], [1, 2], [1, 3], [0, 1, 2], [0, 1, 3], [1, 2, 3], [0, 1, 2, 3]], b_broadcast: *with_1}
  - {a_broadcast: &with_2 [[2], [0, 2], [1, 2], [2, 3], [0, 1, 2], [0, 2, 3], [1, 2, 3], [0, 1, 2, 3]], b_broadcast: *with_2}
  - {a_broadcast: &with_3 [[3], [0, 3], [1, 3], [2, 3], [0, 1, 3], [0, 2, 3], [1, 2, 3], [0, 1, 2, 3]], b_broadcast: *with_3}
