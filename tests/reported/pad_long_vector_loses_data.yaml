op: pad
cases:
  - name: shows
    attrs: {mode: constant, pads: [[0, 1]], value: 2}
    inputs:
      - {dtype: float32, shape: [131072]}
  - name: clean
    attrs: {mode: constant, pads: [[0, 1]], value: 2}
    inputs:
      - {dtype: float32, shape: [32768]}
