# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: transpose_conv
cases:
  # The copies (1, 10, 100) and (2, 20, 200) start 2 apart, so 100 and 2 overlap.
  - name: copies_overlap
    attrs: {stride: [1, 2]}
    inputs:
      - {dtype: float32, shape: [1, 1, 2, 1], data: [1, 2]}
      - {dtype: float32, shape: [1, 1, 3, 1], data: [1, 10, 100]}
    output: {shape: [1, 1, 5, 1], data: [1, 10, 102, 20, 200]}
  # Of those five, `same` keeps 2 · 2 and cuts the odd one off the end.
  - name: same_cuts_the_end
    attrs: {stride: [1, 2], padding: same}
    inputs:
      - {dtype: float32, shape: [1, 1, 2, 1], data: [1, 2]}
      - {dtype: float32, shape: [1, 1, 3, 1], data: [1, 10, 100]}
    output: {shape: [1, 1, 4, 1], data: [1, 10, 102, 20]}
  # For three outputs it cuts one off each end.
  - name: output_size_moves_the_padding
    attrs: {stride: [1, 2], padding: same, output_size: [1, 3]}
    inputs:
      - {dtype: float32, shape: [1, 1, 2, 1], data: [1, 2]}
      - {dtype: float32, shape: [1, 1, 3, 1], data: [1, 10, 100]}
    output: {shape: [1, 1, 3, 1], data: [10, 102, 20]}
  # Less its zero point, x is (4, 8). The sums are 4 · 3 + 2, 2, 8 · 3 + 2 and 2; halved, less 1.
  - name: gaps_hold_the_bias
    attrs: {stride: [1, 2], output_padding: [0, 1]}
    inputs:
      - {dtype: int8, shape: [1, 1, 2, 1], data: [7, 11], scale: 0.5, zero_point: 3}
      - {dtype: int8, shape: [1, 1, 1, 1], data: [3], scale: 1}
      - {dtype: int32, shape: [1], data: [2]}
    output: {dtype: int8, shape: [1, 1, 4, 1], data: [6, 0, 12, 0], scale: 1, zero_point: -1}
  # Output channel 0 is 1 · 1 + 2 · 100, and channel 1 is 1 · 10 + 2 · 1000.
  - name: input_channels_come_first_in_iow
    inputs:
      - {dtype: float32, shape: [1, 2, 1], layout: NCW, data: [1, 2]}
      - {dtype: float32, shape: [2, 2, 1], layout: IOW, data: [[1, 10], [100, 1000]]}
    output: {shape: [1, 2, 1], data: [201, 2010]}
  # Along the depth, the taps lie 2 apart: (1, 0, 10) and, one further, (2, 0, 20).
  - name: dilated_in_depth
    attrs: {dilation: [2, 1, 1]}
    inputs:
      - {dtype: float32, shape: [1, 2, 1, 1, 1], data: [1, 2]}
      - {dtype: float32, shape: [1, 2, 1, 1, 1], data: [1, 10]}
    output: {shape: [1, 4, 1, 1, 1], data: [1, 2, 10, 20]}
