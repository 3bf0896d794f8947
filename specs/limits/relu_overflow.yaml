# A multiplier that takes the input past 32 bits. After: a left shift that wraps.
op: relu
matrix: {dtype: int16, shape: [[64]], values: sweep, multiplier: 200000}
