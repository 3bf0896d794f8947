# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: prelu
cases:
  - name: a_slope_for_each_channel
    inputs:
      - {dtype: float32, shape: [2, 2], data: [-8, -8, 8, -2]}
      - {dtype: float32, shape: [2], data: [0.25, -3]}
    output: {data: [-2, 24, 8, 6]}
  # Less its zero point x is -8, -8, 0 and 6, and alpha is 1/4, -1/2, 1 and 1. The results, -2, 4, 0 and 6, are doubled
  # and lose 5.
  - name: the_bend_is_at_the_zero_point
    inputs:
      - {dtype: int8, shape: [4], data: [2, 2, 10, 16], scale: 1, zero_point: 10}
      - {dtype: int8, shape: [4], data: [4, 1, 7, 7], scale: 0.25, zero_point: 3}
    output: {data: [-9, 3, -5, 7], scale: 0.5, zero_point: -5}
  - name: int16_has_int8_slopes
    inputs:
      - {dtype: int16, shape: [2], data: [-20000, 20000], scale: 1}
      - {dtype: int8, shape: [1], data: [-96], scale: 0.0078125}
    output: {data: [15000, 20000], scale: 1}
