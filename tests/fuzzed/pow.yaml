# Small cases that meet known deviations.
op: pow
cases:
  - name: power_beyond_int32
    inputs:
      - {dtype: int32, shape: [2], data: [3, 2]}
      - {dtype: int32, shape: [2], data: [21, 5]}
