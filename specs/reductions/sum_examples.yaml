# Outputs worked out from the definition. After: the wrong axis, a zero point that stays in the sum, and ties.
op: sum
cases:
  - name: of_each_column
    attrs: {axes: [0]}
    inputs: [{dtype: float32, shape: [2, 3], data: [[1, 2, 3], [2, 6, -4.5]]}]
    output: {shape: [3], data: [3, 8, -1.5]}
  - name: of_each_row_keeping_the_axis
    attrs: {axes: [-1], keep_dims: true}
    inputs: [{dtype: int32, shape: [2, 3], data: [[1, 2, 3], [2, -6, 1]]}]
    output: {shape: [2, 1], data: [6, -3]}
  - name: between_quantizations  # less 10, the rows sum to 12 and -18, which are 6 and -9; in quarters, 24 and -36
    attrs: {axes: [1]}
    inputs: [{dtype: int8, shape: [2, 3], data: [[11, 14, 17], [0, 2, 10]], scale: 0.5, zero_point: 10}]
    output: {shape: [2], data: [19, -41], scale: 0.25, zero_point: -5}
  - name: ties  # 2.5 and -2.5. The multiplier is 1/2, whose only rounding sends ties upward.
    attrs: {axes: [1]}
    inputs: [{dtype: int16, shape: [2, 2], data: [[2, 3], [-2, -3]], scale: 1}]
    output: {shape: [2], data: [3, -2], scale: 2}
    follow_profile: true
  - name: saturates  # 400 and 3
    attrs: {axes: [1]}
    inputs: [{dtype: uint8, shape: [2, 2], data: [[200, 200], [1, 2]], scale: 1}]
    output: {shape: [2], data: [255, 3]}
