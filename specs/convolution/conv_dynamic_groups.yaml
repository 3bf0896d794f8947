# Float inputs with int8 weights in one or two groups, and under one or two scales, which together decide on the input's
# quantizer. After: a symmetric one in place of an asymmetric one, or the reverse.
op: conv
matrix:
  weights_dtype: int8
  size: [[3, 4]]
  kernel: 2
  channels: 4
  filters: 2
  groups: 1..2
  per_channel: [false, true]
