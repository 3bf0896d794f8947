op: fully_connected
cases:
  - name: shows
    inputs:
      - {dtype: int8, shape: [1, 9], scale: 0.05}
      - {dtype: int8, shape: [4, 9], scale: 0.01}
      - {dtype: int32, shape: [4], data: [10, -20, 30, 0]}
    output: {scale: 0.2}
  - name: clean
    inputs:
      - {dtype: int8, shape: [1, 1, 1, 9], scale: 0.05}
      - {dtype: int8, shape: [4, 9], scale: 0.01}
      - {dtype: int32, shape: [4], data: [10, -20, 30, 0]}
    output: {scale: 0.2}
