# Outputs worked out from the definition. After: a start at 0, a lost sign, and a zero point that stays in a factor.
op: reduce_prod
cases:
  - name: of_each_row
    attrs: {axes: [1]}
    inputs: [{dtype: float32, shape: [2, 3], data: [[1.5, 2, -3], [7, 0, 4]]}]
    output: {shape: [2], data: [-9, 0]}
  - name: beyond_32_bits
    attrs: {axes: [0], keep_dims: true}
    inputs: [{dtype: int64, shape: [2], data: [100000, -300000]}]
    output: {shape: [1], data: [-30000000000]}
  - name: between_quantizations  # less 10, in halves: 2 · 3 and -4 · 2; in quarters, 24 and -32
    attrs: {axes: [1]}
    inputs: [{dtype: int8, shape: [2, 2], data: [[14, 16], [2, 14]], scale: 0.5, zero_point: 10}]
    output: {shape: [2], data: [19, -37], scale: 0.25, zero_point: -5}
  - name: rounds_after_each_factor  # times 1/2 each: 3 · 3 gives 5, 5 · 7 gives 18, and that 9, not 63 / 8
    attrs: {axes: [0]}
    inputs: [{dtype: int16, shape: [3], data: [3, 3, 7], scale: 0.5}]
    output: {shape: [], data: [9], scale: 1}
    follow_profile: true
