op: prelu
cases:
  - name: slopes_on_five_axes
    inputs: [{dtype: float32, shape: [1, 1, 1, 1, 2], data: [-1, 2]}, {dtype: float32, shape: [1], data: [0.5]}]
