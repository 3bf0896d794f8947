# Small cases that meet known deviations.
op: div
cases:
  - name: small_dividend
    inputs:
      - {dtype: int8, shape: [2], data: [1, 100], scale: 0.1}
      - {dtype: int8, shape: [2], data: [100, 100], scale: 0.1}
    output: {scale: 0.1}
