# Later inputs that are shorter than the first, down to one element.
op: concatenation
cases:
  - name: one_element
    attrs: {axis: 0}
    inputs: [{dtype: float32, shape: [5]}, {dtype: float32, shape: [1]}]
  - name: channels
    attrs: {axis: -1}
    inputs: [{dtype: float32, shape: [2, 3, 8]}, {dtype: float32, shape: [2, 3, 1]}, {dtype: float32, shape: [2, 3, 3]}]
  - name: rows
    attrs: {axis: 1}
    inputs: [{dtype: float32, shape: [2, 4, 3]}, {dtype: float32, shape: [2, 2, 3]}, {dtype: float32, shape: [2, 1, 3]}]
