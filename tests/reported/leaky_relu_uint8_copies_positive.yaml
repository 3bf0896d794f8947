op: leaky_relu
cases:
  - name: shows
    inputs:
      - {dtype: uint8, shape: [4], data: [28, 128, 150, 220], scale: 0.1, zero_point: 128}
    output: {scale: 0.06, zero_point: 40}
  - name: clean
    inputs:
      - {dtype: uint8, shape: [4], data: [28, 128, 150, 220], scale: 0.1, zero_point: 128}
    output: {scale: 0.1, zero_point: 128}
