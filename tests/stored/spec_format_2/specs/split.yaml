format: 2
op: split
matrix: {dtype: [float32, int8], shape: [[2, 6]], num_splits: 2..3}
cases:
  - name: stated
    inputs: [{dtype: int64, shape: [2], data: [1, 2]}]
    outputs: [{data: [1]}, {data: [2]}]
