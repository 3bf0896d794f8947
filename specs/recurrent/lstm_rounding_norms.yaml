# Thousands of normalized gates and a fine cell state. After: a Newton step too many or too few, and ties that round upward.
op: lstm
matrix: {dtype: int8, shape: [64, 1, 4], units: 32, layer_norm: true, cell_scale: 0.0001220703125, seed: 0..3}
