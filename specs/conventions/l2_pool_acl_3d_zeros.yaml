# Outputs worked out from the definition. After: a root taken through a reciprocal, which has no value at 0.
op: l2_pool
cases:
  # Five channels, for a vector of four and one left over. The root of (1 + 49) / 2 is 5.
  - name: windows_of_zeros
    attrs: {kernel: [2, 1, 1]}
    inputs: [{dtype: float32, shape: [1, 2, 1, 1, 5], data: [0, 1, 0, -3, 0, 0, 7, 0, 3, 0]}]
    output: {shape: [1, 1, 1, 1, 5], data: [0, 5, 0, 3, 0]}
