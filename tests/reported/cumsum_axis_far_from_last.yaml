op: cumsum
cases:
  - name: shows
    attrs: {axis: 0}
    inputs:
      - {dtype: float32, shape: [2, 2, 3, 2, 2]}
  - name: clean
    attrs: {axis: 1}
    inputs:
      - {dtype: float32, shape: [2, 2, 3, 2, 2]}
