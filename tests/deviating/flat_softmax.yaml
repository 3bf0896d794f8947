op: softmax
matrix: {dtype: int8, shape: [[4]], scale: 1e-9}
