op: conv
cases:
  - name: shows
    inputs:
      - {dtype: int16, shape: [1, 5, 5, 2], scale: 0.001}
      - {dtype: int8, shape: [2, 3, 3, 2], scale: 0.01}
    output: {scale: 0.01}
  - name: clean
    inputs:
      - {dtype: int16, shape: [1, 6, 6, 2], scale: 0.001}
      - {dtype: int8, shape: [2, 3, 3, 2], scale: 0.01}
    output: {scale: 0.01}
