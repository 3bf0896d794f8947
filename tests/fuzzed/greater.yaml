# Small cases that meet known deviations.
op: greater
cases:
  - name: int16_of_two_scales
    inputs:
      - {dtype: int16, shape: [5], data: [10, 10, 1, 900, 50], scale: 0.5}
      - {dtype: int16, shape: [5], data: [15, 30, 7, 1000, 20], scale: 0.25}
