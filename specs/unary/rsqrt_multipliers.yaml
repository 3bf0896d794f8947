# Every positive int16 value, with the output's range used by the large ones. After: a multiplier that is computed in
# another precision, fewer Newton steps, and a root that keeps more or fewer than 20 fractional bits.
op: rsqrt
matrix:
  dtype: int16
  shape: [[32768]]
  values: sweep
  multiplier: [1.1e6, 4.7e6]
  seed: [0, 1, 2]
