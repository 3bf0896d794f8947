# One int8 layer that four runtimes round in four ways. Its accumulators are its inputs, and its multiplier is 1/4.
op: fully_connected
cases:
  - name: quarter
    inputs:
      - {dtype: int8, shape: [6, 1], data: [1, 2, 5, 10, -2, -6], scale: 1}
      - {dtype: int8, shape: [1, 1], data: [1], scale: 1}
      - {dtype: int32, shape: [1], data: [0]}
    output: {scale: 4}
