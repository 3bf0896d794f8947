op: mul
matrix: {dtype: int8, shape: [[30]], b_shape: [[1, 1]], constant: b, activation: relu}
