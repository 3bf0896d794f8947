op: l2_pool
matrix: {shape: [[1, 5, 5, 9]], kernel: 2, values: special}
