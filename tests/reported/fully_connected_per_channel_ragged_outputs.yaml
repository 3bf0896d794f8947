op: fully_connected
cases:
  - name: shows
    inputs:
      - {dtype: int8, shape: [1, 32], scale: 0.05, zero_point: 3}
      - {dtype: int8, shape: [2, 32], scale: [0.01, 0.011]}
    output: {scale: 0.5, zero_point: 0}
  - name: clean
    inputs:
      - {dtype: int8, shape: [1, 32], scale: 0.05, zero_point: 3}
      - {dtype: int8, shape: [8, 32],
         scale: [0.01, 0.011, 0.012, 0.013, 0.014, 0.015, 0.016, 0.017]}
    output: {scale: 0.5, zero_point: 0}
