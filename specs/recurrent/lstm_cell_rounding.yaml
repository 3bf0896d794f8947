# A product of the forget gate and the cell state that lies just below a tie. After: one rounding in place of two.
op: lstm
cases:
  # The gate is 22129. Times the first cell state, that is 2^14 - 1 above a multiple of 2^15.
  - name: just_below_a_tie
    inputs:
      - {dtype: int8, shape: [2, 1, 1], scale: 0.015625}
      - {dtype: int8, shape: [1, 1], scale: 0.015625, data: [0]}
      - {dtype: int8, shape: [1, 1], scale: 0.015625, data: [0]}
      - {dtype: int8, shape: [1, 1], scale: 0.015625, data: [0]}
      - {dtype: int8, shape: [1, 1], scale: 0.015625, data: [0]}
      - {dtype: int8, shape: [1, 1], scale: 0.015625, data: [0]}
      - {dtype: int8, shape: [1, 1], scale: 0.015625, data: [0]}
      - {dtype: int8, shape: [1, 1], scale: 0.015625, data: [0]}
      - {dtype: int8, shape: [1, 1], scale: 0.015625, data: [0]}
      - null
      - null
      - null
      - {dtype: int32, shape: [1], data: [0]}
      - {dtype: int32, shape: [1], data: [3000]}
      - {dtype: int32, shape: [1], data: [0]}
      - {dtype: int32, shape: [1], data: [0]}
      - null
      - null
      - {dtype: int8, shape: [2, 1], scale: 0.0078125}
      - {dtype: int16, shape: [2, 1], scale: 3.0517578125e-5, data: [5487, -5487]}
