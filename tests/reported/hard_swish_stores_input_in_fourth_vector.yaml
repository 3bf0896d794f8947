op: hard_swish
cases:
  - name: shows
    inputs:
      - {dtype: float32, shape: [16], data: [-4, -2, -1, 1, 2, 4, -0.5, 0.5, -3, 3, 1.5, -1.5, -4, -2, 1, 2]}
  - name: clean
    inputs:
      - {dtype: float32, shape: [15], data: [-4, -2, -1, 1, 2, 4, -0.5, 0.5, -3, 3, 1.5, -1.5, -4, -2, 1]}
