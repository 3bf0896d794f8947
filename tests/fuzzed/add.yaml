op: add
cases:
  - name: sum_far_below_a_step
    inputs: [&x {dtype: int8, shape: [1], scale: 1, data: [100]}, *x]
    output: {scale: 32768, data: [0]}
  # ONNX Runtime takes each value of a as the scalar of a run, since the operands share no axis longer than 1.
  - name: runs_of_one_value
    inputs:
      - {dtype: int8, shape: [2, 1], scale: 0.0829475, zero_point: -1, data: [-11, -1]}
      - {dtype: int8, shape: [1], scale: 0.0556496, data: [87]}
    output: {scale: 0.09440095}
