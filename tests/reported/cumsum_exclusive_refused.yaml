op: cumsum
cases:
  - name: shows
    attrs: {axis: 1, exclusive: true}
    inputs:
      - {dtype: float32, shape: [1, 4]}
  - name: clean
    attrs: {axis: 1}
    inputs:
      - {dtype: float32, shape: [1, 4]}
