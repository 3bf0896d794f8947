# Outputs worked out from the definition. After: a quotient that is rounded down, and a sum in 32 bits.
op: mean
cases:
  - name: rounds_toward_zero  # 5/3, -5/3 and 2/3
    attrs: {axes: [1]}
    inputs: [{dtype: int64, shape: [3, 3], data: [[1, 2, 2], [-1, -2, -2], [6, -2, -2]]}]
    output: {shape: [3], data: [1, -1, 0]}
  - name: terms_of_both_signs  # 1/3, -1/3, -2/3 and 2/3
    attrs: {axes: [1]}
    inputs: [{dtype: int32, shape: [4, 3], data: [[2, -1, 0], [-2, 1, 0], [-3, 1, 0], [3, -1, 0]]}]
    output: {shape: [4], data: [0, 0, 0, 0]}
  - name: the_sum_passes_int32
    attrs: {axes: [0]}
    inputs: [{dtype: int32, shape: [2], data: [2147483647, 2147483645]}]
    output: {shape: [], data: [2147483646]}
