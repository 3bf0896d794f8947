op: max_pool
matrix: {shape: [[1, 4, 4, 4, 9]], kernel: 2, values: special}
