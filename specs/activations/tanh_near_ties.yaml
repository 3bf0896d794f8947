# Scales at which one int8 result lies within float32's error of a tie. After: a table that is filled in floats.
op: tanh
matrix: {dtype: int8, shape: [[256]], values: sweep, scale: [0.01878, 0.062275], zero_point: 0}
