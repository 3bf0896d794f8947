op: split_v
cases:
  - name: shows
    attrs: {axis: 0, sizes: [6, -2]}
    inputs:
      - {dtype: float32, shape: [4, 2]}
    output: reject
  - name: clean
    attrs: {axis: 0, sizes: [3, 1]}
    inputs:
      - {dtype: float32, shape: [4, 2]}
