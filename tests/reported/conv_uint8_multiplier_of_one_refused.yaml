op: conv
cases:
  - name: shows
    inputs:
      - {dtype: uint8, shape: [1, 3, 3, 1], scale: 0.5, zero_point: 128}
      - {dtype: uint8, shape: [1, 2, 2, 1], scale: 0.5, zero_point: 128}
    output: {scale: 0.2, zero_point: 128}
  - name: clean
    inputs:
      - {dtype: uint8, shape: [1, 3, 3, 1], scale: 0.5, zero_point: 128}
      - {dtype: uint8, shape: [1, 2, 2, 1], scale: 0.5, zero_point: 128}
    output: {scale: 64, zero_point: 128}
