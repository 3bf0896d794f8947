# Each of the three operands broadcast, up to six axes. After: a copy that counts elements for bytes, and one operand's
# strides taken for another's.
op: select
matrix:
  dtype: [float32, int8, uint8, int16, int32, int64, bool, float16, bfloat16]
  shape: [[], [67], [3, 17], [2, 3, 4, 5], [2, 3, 2, 3, 4], [2, 2, 3, 2, 2, 3]]
  condition_broadcast: [[], [0], [-1]]
  a_broadcast: [[], [-1], [1, 3]]
  b_broadcast: [[], [0], [0, 1]]
cover: 2
exclude:  # one truth value and one value of a or b would fill the output
  - {dtype: [int8, uint8, int16], shape: [[67], [3, 17]], a_broadcast: [[-1]]}
  - {dtype: [int8, uint8, int16], shape: [[67], [3, 17]], b_broadcast: [[0], [0, 1]]}
