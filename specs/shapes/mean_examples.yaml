# Outputs worked out from the definition. After: the wrong axis, a zero point that stays in the sum, and ties.
op: mean
cases:
  - name: of_each_column
    attrs: {axes: [0]}
    inputs: [{dtype: float32, shape: [2, 3], data: [[1, 2, 3], [2, 6, -4]]}]
    output: {shape: [3], data: [1.5, 4, -0.5]}
  - name: of_each_row_keeping_the_axis
    attrs: {axes: [-1], keep_dims: true}
    inputs: [{dtype: float32, shape: [2, 3], data: [[1, 2, 3], [2, 6, 4]]}]
    output: {shape: [2, 1], data: [2, 4]}
  - name: between_quantizations  # less 10, the rows average 4 and -6, which are 2 and -3; in quarters, 8 and -12
    attrs: {axes: [1]}
    inputs: [{dtype: int8, shape: [2, 3], data: [[11, 14, 17], [0, 2, 10]], scale: 0.5, zero_point: 10}]
    output: {shape: [2], data: [3, -17], scale: 0.25, zero_point: -5}
  - name: ties  # 1.5 and -1.5. The multiplier is 1/2, whose only rounding sends ties upward.
    attrs: {axes: [1]}
    inputs: [{dtype: int16, shape: [2, 2], data: [[1, 2], [-1, -2]], scale: 1}]
    output: {shape: [2], data: [2, -1]}
    follow_profile: true
