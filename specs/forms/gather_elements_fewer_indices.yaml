# Indices that are shorter than x on the other axes too.
op: gather_elements
cases:
  - name: first_rows
    attrs: {axis: 1}
    inputs: [{dtype: float32, shape: [4, 5]}, {dtype: int64, shape: [2, 3]}]
  - name: first_columns
    attrs: {axis: 0}
    inputs: [{dtype: float32, shape: [4, 5]}, {dtype: int64, shape: [6, 2]}]
  - name: one_column
    attrs: {axis: 1}
    inputs: [{dtype: float32, shape: [3, 4, 5]}, {dtype: int32, shape: [2, 4, 1]}]
