op: sum
cases:
  - name: sum_under_a_huge_multiplier
    attrs: {axes: [1]}
    inputs: [{dtype: uint8, shape: [2, 2], data: [[200, 100], [0, 0]], scale: 16777216}]
    output: {shape: [2], data: [255, 0], scale: 1}
  - name: int16_sum_beyond_int32  # 70,000 · 32,767 / 2^17
    attrs: {axes: [0]}
    inputs: [{dtype: int16, shape: [70000], scale: 1}]
    values: max
    output: {data: [17499], scale: 131072}
  - name: sum_of_a_long_row_of_the_least_value
    attrs: {axes: [0]}
    inputs: [{dtype: int8, shape: [8800], scale: 1}]
    values: min
    output: {data: [-110], scale: 10240}
  - name: int64_sum_beyond_float64
    attrs: {axes: [0]}
    inputs: [{dtype: int64, shape: [2], data: [9007199254740992, 1]}]
    output: {data: [9007199254740993]}
  - name: float16_sum_past_2048  # where float16 has steps of 2
    attrs: {axes: [0]}
    inputs: [{dtype: float16, shape: [3], data: [2048, 1, 1]}]
    output: {data: [2050]}
