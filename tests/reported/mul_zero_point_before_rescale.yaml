op: mul
cases:
  - name: shows
    inputs:
      - {dtype: uint8, shape: [4], data: [130, 140, 150, 160], scale: 0.1, zero_point: 128}
      - {dtype: uint8, shape: [4], data: [110, 120, 105, 130], scale: 0.1, zero_point: 100}
    output: {scale: 0.13, zero_point: 60}
  - name: clean
    inputs:
      - {dtype: uint8, shape: [4], data: [130, 140, 150, 160], scale: 0.1, zero_point: 128}
      - {dtype: uint8, shape: [4], data: [110, 120, 105, 130], scale: 0.1, zero_point: 100}
    output: {scale: 0.13, zero_point: 0}
