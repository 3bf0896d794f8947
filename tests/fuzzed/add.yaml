op: add
cases:
  - name: sum_far_below_a_step
    inputs: [&x {dtype: int8, shape: [1], scale: 1, data: [100]}, *x]
    output: {scale: 32768, data: [0]}
