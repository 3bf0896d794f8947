# From rows that are nearly flat to steep ones. After: a wrong cutoff for small exponentials, and a result that wraps
# below -16. Just above a power of two, the cutoff lies above -16.
op: log_softmax
matrix:
  dtype: [int8, uint8]
  shape: [[200, 3], [24, 40]]
  scale: [0.002, 0.03, 0.0625, 0.0626, 0.1, 0.1251, 0.3]
