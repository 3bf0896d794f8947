# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: gru
cases:
  - name: half_of_the_state_stays  # the update gate is 1/2, and the candidate 0
    inputs:
      - {dtype: float32, shape: [2, 1, 1], data: [0, 0]}
      - {dtype: float32, shape: [1, 3, 1], data: [0, 0, 0]}
      - {dtype: float32, shape: [1, 3, 1], data: [0, 0, 0]}
      - {dtype: float32, shape: [1, 6], data: [0, 0, 0, 0, 0, 0]}
      - {dtype: float32, shape: [1, 1, 1], data: [0.5]}
    outputs: [{data: [0.25, 0.125]}, {data: [0.125]}]
  - name: backwards  # the candidates are -1, and then 1
    attrs: {direction: reverse}
    inputs:
      - {dtype: float32, shape: [2, 1, 1], data: [1, -1]}
      - {dtype: float32, shape: [1, 3, 1], data: [0, 0, 100]}
      - {dtype: float32, shape: [1, 3, 1], data: [0, 0, 0]}
      - {dtype: float32, shape: [1, 6], data: [0, 0, 0, 0, 0, 0]}
      - {dtype: float32, shape: [1, 1, 1], data: [0]}
    outputs: [{data: [0.25, -0.5]}, {data: [0.25]}]
