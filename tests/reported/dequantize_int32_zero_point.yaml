op: dequantize
cases:
  - name: shows
    inputs:
      - {dtype: int32, shape: [3], data: [-700, 5, 90000], scale: 0.5, zero_point: 12}
  - name: clean
    inputs:
      - {dtype: int32, shape: [3], data: [-700, 5, 90000], scale: 0.5, zero_point: 0}
