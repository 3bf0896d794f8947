op: conv
cases:
  - name: shows
    attrs: {padding: 1, pad_mode: reflect}
    inputs:
      - {dtype: float32, shape: [1, 4, 4, 2]}
      - {dtype: float32, shape: [2, 3, 3, 2]}
  - name: clean
    attrs: {padding: 1}
    inputs:
      - {dtype: float32, shape: [1, 4, 4, 2]}
      - {dtype: float32, shape: [2, 3, 3, 2]}
