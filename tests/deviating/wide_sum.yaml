op: add
matrix: {dtype: int8, shape: [[64]], multiplier: 40000}
