op: concatenation
cases:
  - name: shows
    attrs: {axis: 3}
    inputs:
      - {dtype: float32, shape: [1, 3, 3, 8]}
      - {dtype: float32, shape: [1, 3, 3, 14]}
      - {dtype: float32, shape: [1, 3, 3, 4]}
  - name: clean
    attrs: {axis: 3}
    inputs:
      - {dtype: float32, shape: [1, 3, 3, 8]}
      - {dtype: float32, shape: [1, 3, 3, 12]}
      - {dtype: float32, shape: [1, 3, 3, 4]}
