# Outputs worked out from the definition. After: a reshape that transposes.
op: reshape
cases:
  - name: order_is_kept
    inputs: [{dtype: int8, shape: [2, 3], data: [[1, 2, 3], [4, 5, 6]], scale: 0.5, zero_point: 1}]
    output: {shape: [3, 2], data: [[1, 2], [3, 4], [5, 6]]}
  - name: to_a_scalar
    inputs: [{dtype: float32, shape: [1, 1], data: [2.5]}]
    output: {shape: [], data: 2.5}
