op: dynamic_quantize
cases:
  - name: shows
    inputs:
      - {dtype: float32, shape: [4], data: [0, 0, 0, 0]}
  - name: clean
    inputs:
      - {dtype: float32, shape: [4], data: [0, 0, 1.5, 0]}
