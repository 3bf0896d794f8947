op: squeeze
cases:
  - name: shows
    attrs: {axes: [0]}
    inputs:
      - {dtype: float32, shape: [1, 3, 1]}
  - name: clean
    attrs: {axes: [0]}
    inputs:
      - {dtype: float32, shape: [1, 3, 2]}
