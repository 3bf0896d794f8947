# Every uint8 value. After: values from 128 up that are read as negative, and the output zero point of int8.
op: [logistic, tanh]
matrix:
  dtype: uint8
  shape: [[256], [3, 91]]
  values: sweep
  scale: [random, power_of_two, 0.02]
  zero_point: [random, middle, min]
