op: max_pool
matrix: {dtype: int8, shape: [[1, 2, 2, 9]], kernel: 1, scale: 1e-10, activation: relu6}
