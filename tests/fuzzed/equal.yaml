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
  - name: int16_in_vectors_at_a_huge_scale
    inputs:
      - {dtype: int16, shape: [1], data: [0], scale: 16384}
      - {dtype: int16, shape: [8], data: [0, 1, 1024, 1566, 30000, -1, -1566, 0], scale: 16384}
