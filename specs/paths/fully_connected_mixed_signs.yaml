# A uint8 input with int8 weights, as ONNX models have it. After: pairs of products that saturate in 16 bits.
op: fully_connected
cases:
  - name: whole_ranges
    inputs:
      - {dtype: uint8, shape: [3, 35], scale: 0.02, zero_point: 120}
      - {dtype: int8, shape: [8, 35], scale: 0.01}
      - {dtype: int32, shape: [8], data: [0, 100, -100, 2000, -2000, 1, -1, 7]}
    output: {scale: 0.15, zero_point: 128}
