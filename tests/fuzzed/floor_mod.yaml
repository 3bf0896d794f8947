# Small cases that meet known deviations.
op: floor_mod
cases:
  - name: remainder_of_least_int64
    inputs:
      - {dtype: int64, shape: [1], data: [-9223372036854775808]}
      - {dtype: int64, shape: [1], data: [-1]}
