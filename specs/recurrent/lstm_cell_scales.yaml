# Each scale of the cell state, from 2^-15 to 2^-9. After: a shift in the wrong direction before the cell's tanh, a
# state that wraps where it should saturate, and a clip that is rounded the wrong way or overflows int16.
op: lstm
matrix:
  dtype: [int8, int16]
  shape: [2, 4, 7]
  units: 12
  cell_scale: [3.0517578125e-5, 6.103515625e-5, 0.0001220703125, 0.000244140625, 0.00048828125, 0.0009765625, 0.001953125]
  cell_values: [random, extremes]
  cell_clip: [0, 0.9, 100]
  projection_clip: [0, 0.1]  # without a projection it has no effect
cover: 2
