op: pad
cases:
  - name: shows
    attrs: {mode: symmetric, pads: [[0, 1], [1, 1]]}
    inputs:
      - {dtype: float32, shape: [3, 3]}
  - name: clean
    attrs: {mode: symmetric, pads: [[1, 1], [1, 1]]}
    inputs:
      - {dtype: float32, shape: [3, 3]}
