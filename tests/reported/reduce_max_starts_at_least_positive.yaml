op: reduce_max
cases:
  - name: shows
    attrs: {axes: [1]}
    inputs:
      - {dtype: float32, shape: [2, 3], data: [-3, -1, -2, 4, -5, 6]}
  - name: clean
    attrs: {axes: [1]}
    inputs:
      - {dtype: float32, shape: [2, 3], data: [-3, 1, -2, 4, -5, 6]}
