op: conv
cases:
  - name: shows
    attrs: {padding: [[0, 1], [0, 1]]}
    inputs:
      - {dtype: float32, shape: [1, 4, 4, 1]}
      - {dtype: float32, shape: [1, 3, 3, 1]}
  - name: clean
    attrs: {padding: [[1, 1], [1, 1]]}
    inputs:
      - {dtype: float32, shape: [1, 4, 4, 1]}
      - {dtype: float32, shape: [1, 3, 3, 1]}
