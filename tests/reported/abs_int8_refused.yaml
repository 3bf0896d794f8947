op: abs
cases:
  - name: shows
    inputs:
      - {dtype: int32, shape: [2], data: [-1, 2]}
  - name: clean
    inputs:
      - {dtype: float32, shape: [2], data: [-1, 2]}
