op: floor
cases:
  - name: shows
    inputs:
      - {dtype: float32, shape: [3], data: [1.5, 40000.5, -70000.25]}
  - name: clean
    inputs:
      - {dtype: float32, shape: [3], data: [1.5, 30000.5, -20000.25]}
