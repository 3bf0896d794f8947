op: expand_dims
cases:
  - name: shows
    attrs: {axis: -2}
    inputs:
      - {dtype: float32, shape: [3, 4]}
  - name: clean
    attrs: {axis: -1}
    inputs:
      - {dtype: float32, shape: [3, 4]}
