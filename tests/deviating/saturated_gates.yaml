op: lstm
matrix: {dtype: int16, shape: [2, 1, 4], scale: 1, cell_scale: 0.000244140625, forget_weights_scale: 1}
