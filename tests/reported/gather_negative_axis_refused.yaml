op: gather
cases:
  - name: shows
    attrs: {axis: -1}
    inputs:
      - {dtype: float32, shape: [2, 3]}
      - {dtype: int32, shape: [2], data: [0, 2]}
  - name: clean
    attrs: {axis: 1}
    inputs:
      - {dtype: float32, shape: [2, 3]}
      - {dtype: int32, shape: [2], data: [0, 2]}
