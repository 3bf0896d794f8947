op: floor_mod
cases:
  - name: shows
    inputs:
      - {dtype: float32, shape: [3], data: [41, 1.135, 47]}
      - {dtype: float32, shape: [3], data: [41, 1.135, 47]}
  - name: clean
    inputs:
      - {dtype: float32, shape: [3], data: [40, 1.135, 48]}
      - {dtype: float32, shape: [3], data: [40, 1.135, 48]}
