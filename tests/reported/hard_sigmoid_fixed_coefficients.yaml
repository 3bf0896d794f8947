op: hard_sigmoid
cases:
  - name: shows
    attrs: {alpha: 0.125, beta: 0.5}
    inputs:
      - {dtype: float32, shape: [3], data: [-1, 1, 2]}
  - name: clean
    attrs: {alpha: 0.2, beta: 0.5}
    inputs:
      - {dtype: float32, shape: [3], data: [-1, 1, 2]}
