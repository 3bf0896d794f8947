# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: pad
cases:
  - name: zero_is_the_zero_point
    attrs: {pads: [[2, 1]], mode: zero}
    inputs: &row [{dtype: int8, shape: [3], data: [1, 2, 3], scale: 0.5, zero_point: -5}]
    output: {shape: [6], data: [-5, -5, 1, 2, 3, -5]}
  - name: constant_is_a_real_number  # 6 / 0.5 - 5 = 7
    attrs: {pads: [[2, 1]], mode: constant, value: 6}
    inputs: *row
    output: {shape: [6], data: [7, 7, 1, 2, 3, 7]}
  - name: max_negative
    attrs: {pads: [[2, 1]], mode: max_negative}
    inputs: *row
    output: {shape: [6], data: [-128, -128, 1, 2, 3, -128]}
  - name: max_positive
    attrs: {pads: [[2, 1]], mode: max_positive}
    inputs: *row
    output: {shape: [6], data: [127, 127, 1, 2, 3, 127]}
  - name: edge
    attrs: {pads: [[2, 1]], mode: edge}
    inputs: *row
    output: {shape: [6], data: [1, 1, 1, 2, 3, 3]}
  - name: reflect_skips_the_edge
    attrs: {pads: [[2, 1]], mode: reflect}
    inputs: *row
    output: {shape: [6], data: [3, 2, 1, 2, 3, 2]}
  - name: symmetric_repeats_the_edge
    attrs: {pads: [[2, 1]], mode: symmetric}
    inputs: *row
    output: {shape: [6], data: [2, 1, 1, 2, 3, 3]}
  - name: wrap
    attrs: {pads: [[2, 1]], mode: wrap}
    inputs: *row
    output: {shape: [6], data: [2, 3, 1, 2, 3, 1]}
