op: reverse
cases:
  - name: shows
    attrs: {axes: [0]}
    inputs:
      - {dtype: float32, shape: [1, 3], data: [1, 2, 3]}
  - name: clean
    attrs: {axes: [0]}
    inputs:
      - {dtype: float32, shape: [2, 3]}
