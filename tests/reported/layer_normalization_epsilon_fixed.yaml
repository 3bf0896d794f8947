op: layer_normalization
cases:
  - name: shows
    attrs: {axis: -1, epsilon: 0.1}
    inputs:
      - {dtype: float32, shape: [1, 4], data: [0.1, 0.2, 0.4, 0.3]}
      - {dtype: float32, shape: [4], data: [1, 1, 1, 1]}
      - {dtype: float32, shape: [4], data: [0, 0, 0, 0]}
  - name: clean
    attrs: {axis: -1, epsilon: 0.001}
    inputs:
      - {dtype: float32, shape: [1, 4], data: [0.1, 0.2, 0.4, 0.3]}
      - {dtype: float32, shape: [4], data: [1, 1, 1, 1]}
      - {dtype: float32, shape: [4], data: [0, 0, 0, 0]}
