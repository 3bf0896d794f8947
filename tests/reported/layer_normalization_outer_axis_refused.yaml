op: layer_normalization
cases:
  - name: shows
    attrs: {axis: 1}
    inputs:
      - {dtype: float32, shape: [2, 3, 4]}
      - {dtype: float32, shape: [3, 4]}
  - name: clean
    attrs: {axis: 2}
    inputs:
      - {dtype: float32, shape: [2, 3, 4]}
      - {dtype: float32, shape: [4]}
