op: sum
cases:
  - name: shows
    attrs: {axes: [0]}
    inputs:
      - {dtype: int32, shape: [3], data: [6400, 1600, 400]}
  - name: clean
    attrs: {axes: [0]}
    inputs:
      - {dtype: int32, shape: [3], data: [64, 16, 4]}
