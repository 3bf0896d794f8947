op: reduce_min
cases:
  - name: shows
    attrs: {axes: [1]}
    inputs:
      - {dtype: int32, shape: [2, 3], data: [4, 200, 7, -3, 5, 6]}
  - name: clean
    attrs: {axes: [1]}
    inputs:
      - {dtype: int32, shape: [2, 3], data: [4, -200, 7, -3, 5, 6]}
