# An output so coarse that every result is 0. After: a right shift by more than the word's 16 bits.
op: hard_swish
matrix: {dtype: int8, shape: [[256]], values: sweep, multiplier: [0.001, 0.002]}
