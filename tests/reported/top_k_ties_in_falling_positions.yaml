op: top_k
cases:
  - name: shows
    attrs: {k: 3}
    inputs:
      - {dtype: int64, shape: [4], data: [0, 0, 0, 0]}
  - name: clean
    attrs: {k: 3}
    inputs:
      - {dtype: int64, shape: [4], data: [0, 3, 1, 2]}
