# Cases that show the known deviations of layers with int4 weights or a dynamic range.
op: fully_connected
cases:
  - name: int4_sum_passes_28_bits
    inputs:
      - {dtype: int8, shape: [1, 2], data: [1, 1], scale: 1}
      - {dtype: int4, shape: [2, 2], data: [1, 1, 1, 1], scale: [1, 0.5]}
      - {dtype: int32, shape: [2], data: [150000000, 0]}
    output: {dtype: int8, shape: [1, 2], scale: 2000000}
  - name: dynamic_range_with_two_scales
    inputs:
      - {dtype: float32, shape: [1, 2], data: [1, 1]}
      - {dtype: int8, shape: [2, 2], data: [1, 1, 1, 1], scale: [1, 0.5]}
      - {dtype: float32, shape: [2], data: [0, 0]}
    output: {shape: [1, 2]}
  - name: dynamic_range_clamped_to_one
    attrs: {activation: relu_n1_to_1}
    inputs:
      - {dtype: float32, shape: [1, 2], data: [1, 1]}
      - {dtype: int8, shape: [1, 2], data: [1, 2], scale: 0.25}
      - {dtype: float32, shape: [1], data: [0]}
    output: {shape: [1, 1]}
  - name: dynamic_range_with_the_least_int4
    inputs:
      - {dtype: float32, shape: [1, 32]}
      - {dtype: int4, shape: [4, 32], scale: 1, data: [&row [-8, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1], *row, *row, *row]}
    output: {shape: [1, 4]}
