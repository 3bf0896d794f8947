# Small cases that meet known deviations.
op: equal
cases:
  - name: int16_at_scale_one
    inputs:
      - {dtype: int16, shape: [3], data: [1, 2, 3], scale: 1}
      - {dtype: int16, shape: [3], data: [5, 1, 7], scale: 0.00390625}
  - name: int16_at_scale_three
    inputs:
      - {dtype: int16, shape: [3], data: [1, 2, 3], scale: 3}
      - {dtype: int16, shape: [3], data: [5, 1, 7], scale: 0.00390625}
