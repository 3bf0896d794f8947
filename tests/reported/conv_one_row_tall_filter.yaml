op: conv
cases:
  - name: shows
    attrs: {padding: same}
    inputs:
      - {dtype: int8, shape: [1, 1, 8, 2], scale: 0.05, zero_point: 3}
      - {dtype: int8, shape: [3, 3, 3, 2], scale: 0.01}
    output: {scale: 0.2}
  - name: clean
    attrs: {padding: same}
    inputs:
      - {dtype: int8, shape: [1, 1, 7, 2], scale: 0.05, zero_point: 3}
      - {dtype: int8, shape: [3, 3, 3, 2], scale: 0.01}
    output: {scale: 0.2}
