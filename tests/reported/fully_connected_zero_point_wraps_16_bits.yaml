op: fully_connected
cases:
  - name: shows
    inputs:
      - {dtype: int8, shape: [1, 4], data: [127, 127, 127, 127], scale: 1}
      - {dtype: int8, shape: [2, 4], data: [127, 127, 127, 127, 1, 0, -1, 0], scale: 1}
    output: {scale: 1.5, zero_point: 5}
  - name: clean
    inputs:
      - {dtype: int8, shape: [1, 4], data: [127, 127, 127, 127], scale: 1}
      - {dtype: int8, shape: [2, 4], data: [127, 127, 127, 127, 1, 0, -1, 0], scale: 1}
    output: {scale: 1.5, zero_point: -5}
