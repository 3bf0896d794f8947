# A multiplier too small for a shift of 31. After: one that does not count as 0.
op: reduce_prod
matrix: {dtype: int16, shape: [[67, 1]], axes: [1], values: extremes, multiplier: 1e-12}
