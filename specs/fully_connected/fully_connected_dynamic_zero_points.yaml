# Float rows whose zero point lies within float32's error of a tie. After: a zero point that is worked out from the
# farther end of the range.
op: fully_connected
cases:
  - name: near_ties
    attrs: {asymmetric_input: true}
    inputs:
      - dtype: float32
        shape: [4, 2]
        data: [[-0.14047663, 1.034], [-1.6065001, 1.6065], [-1.263228, 1.2832], [-1.6928998, 1.6929]]
      - {dtype: int8, shape: [2, 2], data: [[1, 100], [100, 1]], scale: 0.01}
