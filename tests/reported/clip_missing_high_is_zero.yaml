op: clip
cases:
  - name: shows
    attrs: {low: -1}
    inputs:
      - {dtype: float32, shape: [3], data: [-2, 1, 3]}
  - name: clean
    attrs: {low: -1, high: 2}
    inputs:
      - {dtype: float32, shape: [3], data: [-2, 1, 3]}
