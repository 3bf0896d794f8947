# Outputs worked out from the definition. After: the wrong axis, and one false value that is missed.
op: reduce_all
cases:
  - name: of_each_column
    attrs: {axes: [0], keep_dims: true}
    inputs: [{dtype: bool, shape: [2, 4], data: [[true, true, false, false], [true, false, true, false]]}]
    output: {shape: [1, 4], data: [true, false, false, false]}
  - name: one_false_value_in_each_row_but_the_last
    attrs: {axes: [1]}
    inputs:
      - dtype: bool
        shape: [7, 19]
        data:
          - [0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]
          - [1, 1, 1, 1, 1, 1, 1, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]
          - [1, 1, 1, 1, 1, 1, 1, 1, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]
          - [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 1, 1, 1]
          - [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 1, 1]
          - [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0]
          - [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]
    output: {shape: [7], data: [false, false, false, false, false, false, true]}
