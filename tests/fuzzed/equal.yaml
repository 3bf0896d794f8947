# Small cases that meet known deviations.
op: equal
cases:
  - name: int16_at_scale_one
    inputs:
      - {dtype: int16, shape: [3], data: [0, 2, 3], scale: 1}
      - {dtype: int16, shape: [3], data: [0, 12, 7], scale: 0.5}
  - name: int16_at_scale_three
    inputs:
      - {dtype: int16, shape: [3], data: [0, 2, 3], scale: 3}
      - {dtype: int16, shape: [3], data: [0, 12, 7], scale: 0.5}
