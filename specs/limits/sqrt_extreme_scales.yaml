# Results far beyond the output's range, and far below one of its steps. After: a cast before the clamp, a shift by too
# many bits, and tables that overflow.
op: [sqrt, rsqrt, log, exp, gelu, abs, prelu]
matrix:
  dtype: [int8, int16]
  shape: [[3, 41]]
  values: sweep
  scale: [1e-4, 0.7]
  output_scale: [1e-11, 2e-4, 3e6]
