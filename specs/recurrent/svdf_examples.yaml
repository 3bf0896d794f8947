# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: svdf
cases:
  # The two filters give 1 + 4 = 5 and 3 - 2 = 1, which push the 7 and the 9 out of their memories. Then the one unit
  # has 8 · 1 + 5 · 2 from the first, 10 · 3 + 1 · 4 from the second, and its bias.
  - name: two_filters_make_one_unit
    attrs: {rank: 2}
    inputs:
      - {dtype: float32, shape: [1, 2], data: [1, 2]}
      - {dtype: float32, shape: [2, 2], data: [[1, 2], [3, -1]]}
      - {dtype: float32, shape: [2, 2], data: [[1, 2], [3, 4]]}
      - {dtype: float32, shape: [1], data: [0.5]}
      - {dtype: float32, shape: [1, 4], data: [7, 8, 9, 10]}
    outputs: [{data: [52.5]}, {data: [8, 5, 10, 1]}]
  # The sequences give 3 - 4 + 0.5 and 1 + 6 + 0.5. The activation leaves the -2 in the state alone.
  - name: activation_spares_the_state
    attrs: {activation: relu6}
    inputs:
      - {dtype: float32, shape: [2, 1], data: [-2, 3]}
      - {dtype: float32, shape: [1, 1], data: [1]}
      - {dtype: float32, shape: [1, 2], data: [1, 2]}
      - {dtype: float32, shape: [1], data: [0.5]}
      - {dtype: float32, shape: [2, 2], data: [[9, 3], [9, 1]]}
    outputs: [{data: [0, 6]}, {data: [[3, -2], [1, 3]]}]
  # x is 2 and its weight 0.75, so the newest entry is 1.5: 12 steps. The sum 20 · 2 + 12 · 3 + 4 = 80 is in units of
  # 1/16, so the output is 5: 10 steps above -128.
  - name: int16_state
    attrs: {activation: relu}
    inputs:
      - {dtype: int8, shape: [1, 1], scale: 0.5, zero_point: 1, data: [5]}
      - {dtype: int8, shape: [1, 1], scale: 0.25, data: [3]}
      - {dtype: int16, shape: [1, 2], scale: 0.5, data: [2, 3]}
      - {dtype: int32, shape: [1], data: [4]}
      - {dtype: int16, shape: [1, 2], scale: 0.125, data: [999, 20]}
    outputs: [{scale: 0.5, zero_point: -128, data: [-118]}, {data: [20, 12]}]
  # The same real numbers, with the state's entries 10 lower.
  - name: int8_state_with_a_zero_point
    inputs:
      - {dtype: int8, shape: [1, 1], scale: 0.5, zero_point: 1, data: [5]}
      - {dtype: int8, shape: [1, 1], scale: 0.25, data: [3]}
      - {dtype: int8, shape: [1, 2], scale: 0.5, data: [2, 3]}
      - {dtype: int32, shape: [1], data: [4]}
      - {dtype: int8, shape: [1, 2], scale: 0.125, zero_point: -10, data: [99, 10]}
    outputs: [{scale: 0.5, zero_point: 3, data: [13]}, {data: [10, 2]}]
