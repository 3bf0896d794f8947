op: sum
cases:
  - name: shows
    attrs: {axes: [1]}
    inputs:
      - {dtype: int64, shape: [2, 2], data: [1, 2, 3, 4]}
  - name: clean
    attrs: {axes: [1]}
    inputs:
      - {dtype: int32, shape: [2, 2], data: [1, 2, 3, 4]}
