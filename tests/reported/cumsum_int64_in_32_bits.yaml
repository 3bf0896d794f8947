op: cumsum
cases:
  - name: shows
    attrs: {axis: 0}
    inputs:
      - {dtype: int64, shape: [2], data: [8589934592, 5]}
  - name: clean
    attrs: {axis: 0}
    inputs:
      - {dtype: int64, shape: [2], data: [33, 5]}
