# An output scale so fine that the sum's multiplier reaches 1. After: a kernel that can only shift right.
op: add
cases:
  # 1 + 1 and -1 + 0 saturate at 2^19 steps for each unit; 1 - 1 is 0.
  - name: ratio_two_to_the_19
    inputs:
      - {dtype: int8, shape: [3], data: [1, -1, 1], scale: 524288}
      - {dtype: int8, shape: [3], data: [1, 0, -1], scale: 524288}
    output: {data: [127, -128, 0], scale: 1}
