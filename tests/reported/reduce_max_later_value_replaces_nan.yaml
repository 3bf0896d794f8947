op: reduce_max
cases:
  - name: shows
    attrs: {axes: [0]}
    inputs:
      - {dtype: float32, shape: [3], data: [.nan, 1, 2]}
  - name: clean
    attrs: {axes: [0]}
    inputs:
      - {dtype: float32, shape: [3], data: [3, 1, 2]}
