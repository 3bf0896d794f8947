format: 2
op: add
matrix: {dtype: float16, shape: [[7]]}
