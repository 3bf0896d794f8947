# A uint8 input with int8 weights, as ONNX models have it. After: pairs of products that saturate in 16 bits.
op: conv
cases:
  - name: whole_ranges
    attrs: {padding: same}
    inputs:
      - {dtype: uint8, shape: [1, 4, 5, 19], scale: 0.02, zero_point: 120}
      - {dtype: int8, shape: [8, 3, 3, 19], scale: 0.01}
      - {dtype: int32, shape: [8], data: [0, 100, -100, 2000, -2000, 1, -1, 7]}
    output: {scale: 0.3, zero_point: 128}
