# Weights so large that a gate's sum leaves the 16 bits that hold it. After: a sum that wraps, and its two parts
# saturated at the wrong step.
op: lstm
matrix:
  dtype: [int8, int16]
  shape: [3, 4, 8]
  units: 16
  forget_weights_scale: [random, 0.05]
  forget_recurrent_scale: [random, 0.1]
  cell_weights_scale: 0.04
  cell_recurrent_scale: 0.08
  output_weights_scale: [random, 0.05]
  values: [random, extremes]
cover: 2
