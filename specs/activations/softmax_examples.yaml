# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: softmax
cases:
  - name: each_row_by_itself
    inputs: [{dtype: float32, shape: [2, 2], data: [[3, 3], [1000, -1000]]}]
    output: {data: [[0.5, 0.5], [1, 0]]}
  # e^(2 · ln 3 / 2) = 3, so the shares are 1/4 and 3/4.
  - name: beta_scales_the_input
    attrs: {beta: 2}
    inputs: [{dtype: float32, shape: [2], data: [0, 0.549306144]}]
    output: {data: [0.25, 0.75]}
  # A quarter is 64 steps of 1/256 above -128. A certainty would be 256 steps, and saturates.
  - name: quarters_and_certainty
    inputs: [{dtype: int8, shape: [2, 4], data: [[9, 9, 9, 9], [-100, 100, -100, -100]], scale: 0.25, zero_point: 7}]
    output: {data: [[-64, -64, -64, -64], [-128, 127, -128, -128]], scale: 0.00390625, zero_point: -128}
