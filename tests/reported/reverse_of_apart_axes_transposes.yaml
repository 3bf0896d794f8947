op: reverse
cases:
  - name: shows
    attrs: {axes: [1, 3]}
    inputs:
      - {dtype: int64, shape: [1, 3, 4, 5]}
  - name: clean
    attrs: {axes: [2, 3]}
    inputs:
      - {dtype: int64, shape: [1, 3, 4, 5]}
