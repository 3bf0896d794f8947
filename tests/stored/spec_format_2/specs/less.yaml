format: 2
op: [less, maximum]
matrix: {dtype: [int8, int64], shape: [[2, 5]]}
