op: cumsum
cases:
  - name: shows
    attrs: {axis: 0, exclusive: true, reverse: true}
    inputs:
      - {dtype: float32, shape: [1, 2]}
  - name: clean
    attrs: {axis: 1, exclusive: true, reverse: true}
    inputs:
      - {dtype: float32, shape: [1, 2]}
