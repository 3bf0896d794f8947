# Indices with several axes before the last.
op: scatter_nd
cases:
  - name: slices
    inputs: [{dtype: float32, shape: [9, 4]}, {dtype: int64, shape: [2, 3, 1]}, {dtype: float32, shape: [2, 3, 4]}]
  - name: elements
    inputs: [{dtype: float32, shape: [4, 5]}, {dtype: int64, shape: [2, 2, 2, 2]}, {dtype: float32, shape: [2, 2, 2]}]
