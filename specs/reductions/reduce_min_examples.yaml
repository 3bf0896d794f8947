# Outputs worked out from the definition. After: the wrong axis, a start at 0, and a comparison in floats.
op: reduce_min
cases:
  - name: of_each_column
    attrs: {axes: [0]}
    inputs: [{dtype: float32, shape: [2, 3], data: [[1, 2, -3], [2, 6, -4]]}]
    output: {shape: [3], data: [1, 2, -4]}
  - name: of_each_row_keeping_the_axis
    attrs: {axes: [-1], keep_dims: true}
    inputs: [{dtype: int8, shape: [2, 3], data: [[-5, -3, -128], [127, 0, -1]], scale: 0.5, zero_point: 10}]
    output: {shape: [2, 1], data: [-128, -1]}
  - name: neighbours_that_float32_takes_for_one
    attrs: {axes: [0]}
    inputs: [{dtype: int32, shape: [2], data: [1073741825, 1073741826]}]
    output: {shape: [], data: [1073741825]}
