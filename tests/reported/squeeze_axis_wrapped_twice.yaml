op: squeeze
cases:
  - name: shows
    attrs: {axes: [-5]}
    inputs:
      - {dtype: float32, shape: [2, 1, 3]}
    output: reject
  - name: clean
    attrs: {axes: [-2]}
    inputs:
      - {dtype: float32, shape: [2, 1, 3]}
