# Scales, found by search, at which the Q31 result of 12, 19 or 18 lies exactly halfway between two outputs, and the
# last bit of expf has no say in a float table. After: a tie that goes down, and a mirror image that is taken from 1,
# not from 1 - 2^-31.
op: logistic
matrix: {dtype: int8, shape: [[256]], values: sweep, scale: [0.033653148, 0.0792248, 0.28521308], zero_point: 0}
