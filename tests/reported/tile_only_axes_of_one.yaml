op: tile
cases:
  - name: shows
    attrs: {multiples: [1, 1, 2]}
    inputs:
      - {dtype: float32, shape: [4, 2, 2]}
  - name: clean
    attrs: {multiples: [1, 1, 2]}
    inputs:
      - {dtype: float32, shape: [4, 2, 1]}
