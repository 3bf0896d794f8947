# Small cases that meet known deviations.
op: add_n
cases:
  - name: terms_with_a_zero_point
    inputs:
      - {dtype: int8, shape: [2], data: [11, 20], scale: 1, zero_point: 10}
      - {dtype: int8, shape: [2], data: [11, 20], scale: 1, zero_point: 10}
  - name: huge_multiplier
    inputs:
      - {dtype: int8, shape: [2], data: [1, -3], scale: 1}
      - {dtype: int8, shape: [2], data: [0, 3], scale: 1}
    output: {scale: 7.0e-07}
