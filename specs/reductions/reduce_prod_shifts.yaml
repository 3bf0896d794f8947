# One or two factors under multipliers far from 1, at a tie of the result, or just below a power of two. After: a shift
# that is capped or taken the wrong way, ties that round away from zero, and a multiplier that overflows 16 bits.
op: reduce_prod
matrix:
  dtype: int16
  shape: [[67, 1], [67, 2]]
  axes: [1]
  values: [extremes, -300..300]
  multiplier: [0.5, 0.999999, 10000.5, 20001, 40000]
exclude:
  - {values: -300..300, multiplier: [10000.5, 20001, 40000]}
  - {shape: [[67, 2]], multiplier: [10000.5, 20001, 40000]}
