# Outputs worked out from the definition. After: the wrong axis, and the last of equal values.
op: arg_min
cases:
  - name: the_first_of_equal_values
    inputs: [{dtype: float32, shape: [2, 4], data: [[1, 7, 7, 1], [-2, -2, -5, -5]]}]
    output: {shape: [2], data: [0, 2]}
  - name: of_each_column
    attrs: {axis: 0}
    inputs: [{dtype: int8, shape: [3, 3], data: [[-128, 0, 5], [127, -1, 4], [0, 1, 4]], scale: 0.5, zero_point: 3}]
    output: {shape: [3], data: [0, 1, 1]}
  - name: neighbours_that_float32_takes_for_one
    inputs: [{dtype: int32, shape: [1, 2], data: [1073741825, 1073741826]}]
    output: {dtype: int64, shape: [1], data: [0]}
  - name: zeros_of_both_signs_are_equal
    inputs: [{dtype: float32, shape: [2, 2], data: [[-0.0, 0.0], [0.0, -0.0]]}]
    output: {shape: [2], data: [0, 0]}
