# A matrix of b for each batch.
op: matmul_integer
cases:
  - name: three_axes
    inputs: [{dtype: uint8, shape: [2, 3, 9]}, {dtype: uint8, shape: [2, 9, 5]}]
  - name: broadcast
    inputs: [{dtype: uint8, shape: [2, 1, 3, 9]}, {dtype: uint8, shape: [3, 9, 5]}]
