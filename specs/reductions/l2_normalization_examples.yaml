# Outputs worked out from the definition. After: a division by 0, a least norm on the squares, and 1 that wraps.
op: l2_normalization
cases:
  - name: of_each_row
    inputs: [{dtype: float32, shape: [3, 2], data: [[3, -4], [0, 0], [0, 9]]}]
    output: {data: [[0.6, -0.8], [0, 0], [0, 1]]}
  - name: below_the_least_norm  # 5e-7 counts as 1e-6, and 5e-5 as itself
    inputs: [{dtype: float32, shape: [2, 2], data: [[3e-7, -4e-7], [3e-5, -4e-5]]}]
    output: {data: [[0.3, -0.4], [0.6, -0.8]]}
  - name: just_above_the_least_norm
    inputs: [{dtype: float32, shape: [2], data: [0, -1.5e-6]}]
    output: {data: [0, -1]}
  - name: rows_of_one_value
    inputs: [{dtype: float32, shape: [2, 1], data: [5, -0.25]}]
    output: {data: [1, -1]}
  - name: int8  # less 10: (3, -4), (0, 0), (1, 0), (0, -7) and (1, 1). In 128ths: 76.8, -102.4, 128, -128 and 90.51
    inputs:
      - {dtype: int8, shape: [5, 2], data: [[13, 6], [10, 10], [11, 10], [10, 3], [11, 11]], scale: 0.3, zero_point: 10}
    output: {data: [[77, -102], [0, 0], [127, 0], [0, -128], [91, 91]]}
  - name: uint8
    inputs: [{dtype: uint8, shape: [3, 2], data: [[13, 6], [10, 10], [10, 9]], scale: 0.3, zero_point: 10}]
    output: {data: [[205, 26], [128, 128], [128, 0]]}
