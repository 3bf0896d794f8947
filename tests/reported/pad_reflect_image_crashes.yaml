op: pad
cases:
  - name: shows
    attrs: {mode: reflect, pads: [[0, 0], [1, 1], [1, 1], [0, 0]]}
    inputs:
      - {dtype: float32, shape: [1, 3, 3, 2]}
  - name: clean
    attrs: {pads: [[0, 0], [1, 1], [1, 1], [0, 0]]}
    inputs:
      - {dtype: float32, shape: [1, 3, 3, 2]}
