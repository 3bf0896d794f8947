# Zero points and values at the ends of the range. After: the input's zero point used for the hidden state, one that is
# folded into the bias with the wrong sign, and a hidden state that is not clamped.
op: lstm
matrix:
  dtype: int8
  shape: [2, 3, 9]
  units: 10
  zero_point: [random, min, max, middle]
  hidden_zero_point: [random, min, max, middle]
  hidden_scale: [random, 0.002]
  values: [random, extremes]
cover: 2
