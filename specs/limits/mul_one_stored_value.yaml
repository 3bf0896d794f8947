# A clamp whose two ends are equal. After: a range that is taken for empty, or for none.
op: [mul, add]
matrix: {dtype: [float32, int8, int16], shape: [[3, 23]], activation: [[7, 7]]}
