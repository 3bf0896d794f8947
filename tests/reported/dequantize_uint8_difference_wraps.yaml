op: dequantize
cases:
  - name: shows
    inputs:
      - {dtype: uint8, shape: [4], data: [3, 128, 130, 255], scale: 0.5, zero_point: 128}
  - name: clean
    inputs:
      - {dtype: uint8, shape: [4], data: [129, 128, 130, 255], scale: 0.5, zero_point: 128}
