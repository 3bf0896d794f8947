# The float32 scales on both sides of where one stops counting as 2^-12 or 2^-11, a thousandth of an octave away.
# After: a test for a power of two that is looser, stricter, or not in float32.
op: tanh
matrix:
  dtype: int16
  shape: [[67]]
  values: sweep
  scale: [0.00024397152, 0.00024397153, 0.0002443098, 0.00024430983,
          0.00048794292, 0.00048794295, 0.0004886197, 0.0004886198]
