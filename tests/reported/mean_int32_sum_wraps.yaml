op: mean
cases:
  - name: shows
    attrs: {axes: [0]}
    inputs:
      - {dtype: int32, shape: [2], data: [1500000000, 1700000000]}
  - name: clean
    attrs: {axes: [0]}
    inputs:
      - {dtype: int32, shape: [2], data: [1500000000, 500000000]}
