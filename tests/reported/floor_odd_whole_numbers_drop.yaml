op: floor
cases:
  - name: shows
    inputs:
      - {dtype: float32, shape: [2], data: [105, 2.5]}
  - name: clean
    inputs:
      - {dtype: float32, shape: [2], data: [104, 2.5]}
