# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: broadcast_to
cases:
  - name: a_column_and_a_new_axis
    inputs:
      - {dtype: float32, shape: [2, 1], data: [1, 2]}
    output: {shape: [2, 2, 3], data: [1, 1, 1, 2, 2, 2, 1, 1, 1, 2, 2, 2]}
