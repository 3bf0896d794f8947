# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: broadcast_args
cases:
  - name: aligned_from_the_last
    inputs:
      - {dtype: int32, shape: [3], data: [4, 1, 3]}
      - {dtype: int32, shape: [2], data: [5, 1]}
    output: {data: [4, 5, 3]}
