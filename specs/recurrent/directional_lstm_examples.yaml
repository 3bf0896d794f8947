# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: directional_lstm
cases:
  - name: gates_in_their_order  # only the output gate is half open; tanh(31) is 1
    inputs:
      - {dtype: float32, shape: [1, 1, 1], data: [1]}
      - {dtype: float32, shape: [1, 4, 1], data: [100, 0, 100, 100]}
      - {dtype: float32, shape: [1, 4, 1], data: [0, 0, 0, 0]}
      - {dtype: float32, shape: [1, 8], data: [0, 0, 0, 0, 0, 0, 0, 0]}
      - {dtype: float32, shape: [1, 1, 1], data: [0]}
      - {dtype: float32, shape: [1, 1, 1], data: [30]}
    outputs: [{data: [0.5]}, {data: [0.5]}, {data: [31]}]
