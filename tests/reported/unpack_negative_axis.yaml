op: unpack
cases:
  - name: shows
    attrs: {axis: -1}
    inputs:
      - {dtype: float32, shape: [3, 2]}
  - name: clean
    attrs: {axis: 1}
    inputs:
      - {dtype: float32, shape: [3, 2]}
