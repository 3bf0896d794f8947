# The float32 scales on both sides of where one stops counting as 2^-12, a thousandth of an octave away.
# After: a test for a power of two that is looser, stricter, or not in float32.
op: logistic
matrix:
  dtype: int16
  shape: [[67]]
  values: sweep
  scale: [0.00024397152, 0.00024397153, 0.0002443098, 0.00024430983]
