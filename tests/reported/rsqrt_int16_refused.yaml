op: rsqrt
cases:
  - name: shows
    inputs:
      - {dtype: int16, shape: [3], data: [10, 50, 100], scale: 0.1}
    output: {scale: 0.01}
  - name: clean
    inputs:
      - {dtype: int8, shape: [3], data: [10, 50, 100], scale: 0.1}
    output: {scale: 0.01}
