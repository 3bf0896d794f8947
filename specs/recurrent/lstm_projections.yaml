# Thousands of projected sums of few terms. After: a sum that does not start at 0 where there is no bias.
op: lstm
matrix: {dtype: int8, shape: [64, 1, 4], units: 4, projection: weights, projected: 16, projection_scale: 0.003, seed: 0..3}
