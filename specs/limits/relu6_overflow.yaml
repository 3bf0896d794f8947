# 6 is more than 2^31 steps. After: an upper end that is cast to int32 before its clamp.
op: relu6
matrix: {dtype: int16, shape: [[64]], values: sweep, scale: 1e-9, multiplier: one}
