op: conv
matrix: {shape: [[1, 4, 4, 3]], kernel: 1, stride: 2, filters: 4, weights_dtype: int8}
