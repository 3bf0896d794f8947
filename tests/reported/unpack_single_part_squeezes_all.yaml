op: unpack
cases:
  - name: shows
    attrs: {axis: 0}
    inputs:
      - {dtype: float32, shape: [1, 3, 4, 1]}
  - name: clean
    attrs: {axis: 0}
    inputs:
      - {dtype: float32, shape: [1, 3, 4, 2]}
