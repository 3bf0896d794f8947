op: fully_connected
cases:
  - name: shows
    inputs:
      - {dtype: int8, shape: [1, 2], scale: 0.1, zero_point: 0, data: [10, 20]}
      - {dtype: int8, shape: [2, 2], scale: 0.1, zero_point: 9, data: [1, 2, 3, 4]}
    output: {scale: 0.1, zero_point: 0}
  - name: clean
    inputs:
      - {dtype: int8, shape: [1, 2], scale: 0.1, zero_point: 0, data: [10, 20]}
      - {dtype: int8, shape: [2, 2], scale: 0.1, zero_point: 0, data: [1, 2, 3, 4]}
    output: {scale: 0.1, zero_point: 0}
