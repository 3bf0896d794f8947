op: clip
cases:
  - name: shows
    attrs: {high: 6}
    inputs:
      - {dtype: float32, shape: [4], data: [-3, -0.5, 1, 9]}
  - name: clean
    attrs: {low: -100, high: 6}
    inputs:
      - {dtype: float32, shape: [4], data: [-3, -0.5, 1, 9]}
