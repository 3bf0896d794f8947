op: squeeze
cases:
  - name: shows
    attrs: {axes: [0]}
    inputs:
      - {dtype: float32, shape: [2, 3]}
    output: reject
  - name: clean
    attrs: {axes: [0]}
    inputs:
      - {dtype: float32, shape: [1, 3]}
