# Strides at the ends of int32, which take one element. After: an index or an offset that wraps when the stride is added.
op: strided_slice
cases:
  - name: along_a_row
    attrs: {begin: [0, 1], end: [2, 3], strides: [1, 2147483647]}
    inputs: [&x {dtype: int8, shape: [2, 3], data: [[1, 2, 3], [4, 5, 6]], scale: 1}]
    output: {shape: [2, 1], data: [2, 5]}
  - name: down_a_column
    attrs: {begin: [1, 0], end: [2, 3], strides: [2147483647, 1]}
    inputs: [*x]
    output: {shape: [1, 3], data: [4, 5, 6]}
  - name: backwards
    attrs: {begin: [1, 2], end: [-3, -4], strides: -2147483647}
    inputs: [*x]
    output: {shape: [1, 1], data: [6]}
