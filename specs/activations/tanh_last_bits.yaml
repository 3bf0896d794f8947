# Scales, found by search, at which the Q31 results of ±10 lie exactly halfway between two outputs. The true values are
# several float32 steps away, so the C library has no say in a float table. After: a tie below 0 that goes upward.
op: tanh
matrix: {dtype: int8, shape: [[256]], values: sweep, scale: [0.0011719249, 0.037168976], zero_point: 0}
