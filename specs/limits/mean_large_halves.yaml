# Values whose sum leaves float16, although their mean does not.
op: mean
matrix:
  dtype: float16
  shape: [[3, 8], [2, 300]]
  axes: [[-1], [0, 1]]
  values: 20000..30000
