op: cumsum
cases:
  - name: shows
    attrs: {axis: 1, reverse: true}
    inputs:
      - {dtype: float32, shape: [3, 4]}
  - name: clean
    attrs: {axis: 1, reverse: false}
    inputs:
      - {dtype: float32, shape: [3, 4]}
