op: concatenation
cases:
  - name: shows
    attrs: {axis: 1}
    inputs:
      - {dtype: float32, shape: [1, 5]}
      - {dtype: float32, shape: [1, 3]}
  - name: clean
    attrs: {axis: 1}
    inputs:
      - {dtype: float32, shape: [1, 3]}
      - {dtype: float32, shape: [1, 5]}
