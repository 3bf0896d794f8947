op: cumsum
cases:
  - name: shows
    attrs: {axis: 0}
    inputs:
      - {dtype: int64, shape: [], data: [5]}
    output: reject
  - name: clean
    attrs: {axis: 0}
    inputs:
      - {dtype: int64, shape: [1], data: [5]}
