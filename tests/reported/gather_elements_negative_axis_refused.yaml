op: gather_elements
cases:
  - name: shows
    attrs: {axis: -1}
    inputs:
      - {dtype: float32, shape: [2, 2]}
      - {dtype: int64, shape: [2, 2], data: [1, 0, 0, 1]}
  - name: clean
    attrs: {axis: 1}
    inputs:
      - {dtype: float32, shape: [2, 2]}
      - {dtype: int64, shape: [2, 2], data: [1, 0, 0, 1]}
