# So many values at one end of the type that a 16-bit sum overflows even when 32 lanes share them. After: lanes that are
# widened only at the end. The outputs are constant.
op: mean
matrix:
  dtype: [int8, int16]
  shape: [[2, 8501], [1, 8501, 1]]
  axes: [[1]]
  values: [min, max]
cover: all
