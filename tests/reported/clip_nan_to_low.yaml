op: clip
cases:
  - name: shows
    attrs: {low: -1, high: 1}
    inputs:
      - {dtype: float32, shape: [3], data: [.nan, 0.5, 2]}
  - name: clean
    attrs: {low: -1, high: 1}
    inputs:
      - {dtype: float32, shape: [3], data: [-3, 0.5, 2]}
