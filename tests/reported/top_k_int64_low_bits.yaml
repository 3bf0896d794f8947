op: top_k
cases:
  - name: shows
    attrs: {k: 2}
    inputs:
      - {dtype: int64, shape: [4], data: [34359738368, 68719476736, 5, 7]}
  - name: clean
    attrs: {k: 2}
    inputs:
      - {dtype: int64, shape: [4], data: [35, 36, 5, 7]}
