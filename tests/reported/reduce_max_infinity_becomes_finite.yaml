op: reduce_max
cases:
  - name: shows
    attrs: {axes: [1]}
    inputs:
      - {dtype: float32, shape: [2, 2], data: [-.inf, -.inf, 1, 2]}
  - name: clean
    attrs: {axes: [1]}
    inputs:
      - {dtype: float32, shape: [2, 2], data: [-.inf, -5, 1, 2]}
