# Small cases that meet known deviations.
op: not_equal
cases:
  - name: plain_int16_operands
    inputs:
      - {dtype: int16, shape: [4], data: [1, 2, 3, 4]}
      - {dtype: int16, shape: [4], data: [1, 5, 3, 0]}
