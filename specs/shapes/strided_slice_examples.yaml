# Outputs worked out from the definition. After: an end that is included, and indices that are not wrapped or clamped.
op: strided_slice
cases:
  - name: end_is_left_out
    attrs: {begin: [1], end: [5], strides: 2}
    inputs: [{dtype: int8, shape: [6], data: [10, 11, 12, 13, 14, 15], scale: 0.5}]
    output: {shape: [2], data: [11, 13]}
  - name: back_to_the_start  # an end of -1 would be the last element; -6 lies before the first
    attrs: {begin: [-1], end: [-6], strides: -2}
    inputs: [{dtype: float32, shape: [5], data: [10, 11, 12, 13, 14]}]
    output: {shape: [3], data: [14, 12, 10]}
  - name: last_row_is_indexed
    attrs: {begin: [-1, 1], end: [0, 99], shrink_axes: [0]}
    inputs: [{dtype: int32, shape: [2, 3], data: [[1, 2, 3], [4, 5, 6]]}]
    output: {shape: [2], data: [5, 6]}
