# Cases that show the known deviations of transposed convolutions.
op: transpose_conv
cases:
  - name: transposed_sum_wraps_in_its_left_shift
    inputs:
      - {dtype: int8, shape: [1, 1, 1, 1], data: [0], scale: 1}
      - {dtype: int8, shape: [1, 1, 1, 1], data: [1], scale: 1}
      - {dtype: int32, shape: [1], data: [600000000]}
    output: {dtype: int8, shape: [1, 1, 1, 1], scale: 0.5}
  - name: transposed_result_passes_int32
    inputs:
      - {dtype: int16, shape: [1, 1, 1, 1], data: [0], scale: 1}
      - {dtype: int8, shape: [1, 1, 1, 1], data: [1], scale: 1}
      - {dtype: int64, shape: [1], data: [3000000000]}
    output: {dtype: int16, shape: [1, 1, 1, 1], scale: 1}
  - name: transposed_sum_passes_a_narrow_bias
    inputs:
      - {dtype: int16, shape: [1, 1, 1, 1], data: [32767], scale: 1}
      - {dtype: int8, shape: [2, 1, 1, 1], data: [127, 1], scale: 1}
      - {dtype: int32, shape: [2], data: [2147483647, 1]}
    output: {dtype: int16, shape: [1, 1, 1, 2], scale: 131072}
