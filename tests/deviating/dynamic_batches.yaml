op: conv
matrix: {shape: [3, 5, 5, 4], kernel: 3, filters: 4, weights_dtype: int8}
