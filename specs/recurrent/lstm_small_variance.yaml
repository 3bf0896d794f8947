# Normalized sums that hardly vary. After: another guard against a variance of 0.
op: lstm
cases:
  # Each sum is x times a weight. A variance below 1 counts as 10, 9, 1 and 3 in the four gates.
  - name: of_a_few_steps
    inputs:
      - {dtype: int8, shape: [9, 1, 1], scale: 0.015625, data: [0, 1, 2, 3, 4, 5, -1, -2, -3]}
      - {dtype: int8, shape: [4, 1], scale: 0.015625, data: [0, 0, 0, 1]}
      - {dtype: int8, shape: [4, 1], scale: 0.015625, data: [0, 0, 1, 1]}
      - {dtype: int8, shape: [4, 1], scale: 0.015625, data: [-1, 0, 0, 1]}
      - {dtype: int8, shape: [4, 1], scale: 0.015625, data: [0, 1, 1, 2]}
      - &none {dtype: int8, shape: [4, 4], scale: 0.015625, data: [[0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]]}
      - *none
      - *none
      - *none
      - null
      - null
      - null
      - &bias {dtype: int32, shape: [4], data: [0, 0, 0, 0]}
      - *bias
      - *bias
      - *bias
      - null
      - null
      - {dtype: int8, shape: [9, 4], scale: 0.0078125}
      - {dtype: int16, shape: [9, 4], scale: 0.000244140625}
      - {dtype: int16, shape: [4], scale: 0.001, data: [1000, 1000, 1000, 1000]}
      - {dtype: int16, shape: [4], scale: 0.00099995, data: [1000, 1000, 1000, 1000]}
      - {dtype: int16, shape: [4], scale: 3e-05, data: [30000, 30000, 30000, 30000]}
      - {dtype: int16, shape: [4], scale: 0.00035, data: [3000, 3000, 3000, 3000]}
  - name: near_the_floats_guard  # which is 1e-8
    inputs:
      - {dtype: float32, shape: [4, 1, 1], data: [0, 1e-4, -3e-4, 1e-3]}
      - {dtype: float32, shape: [4, 1], data: [0, 0, 0, 1]}
      - {dtype: float32, shape: [4, 1], data: [0, 0, 1, 1]}
      - {dtype: float32, shape: [4, 1], data: [-1, 0, 0, 1]}
      - {dtype: float32, shape: [4, 1], data: [0, 1, 1, 2]}
      - &zeros {dtype: float32, shape: [4, 4], data: [[0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]]}
      - *zeros
      - *zeros
      - *zeros
      - null
      - null
      - null
      - &ones {dtype: float32, shape: [4], data: [1, 1, 1, 1]}
      - *ones
      - *ones
      - *ones
      - null
      - null
      - *zeros
      - *zeros
      - *ones
      - *ones
      - *ones
      - *ones
