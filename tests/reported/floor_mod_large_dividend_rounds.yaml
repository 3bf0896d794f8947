op: floor_mod
cases:
  - name: shows
    inputs:
      - {dtype: float32, shape: [1], data: [2749682432.0]}
      - {dtype: float32, shape: [1], data: [36]}
  - name: clean
    inputs:
      - {dtype: float32, shape: [1], data: [2749.0]}
      - {dtype: float32, shape: [1], data: [36]}
