# Results that fit 32 bits but lie past 16, 24 or 30. After: a narrowing that wraps before the clamp, and a rounding step
# that needs one bit more. The outputs saturate.
op: fully_connected
cases:
  - name: int8
    inputs:
      - {dtype: int8, shape: [1, 1], data: [1], scale: 0.75}
      - &weights {dtype: int8, shape: [8, 1], data: [1, 1, 1, 1, 1, 1, 1, 1], scale: 1}
      - {dtype: int32, shape: [8], data: &bias [87388, -87388, 22369628, -22369628, 1500000000, -1500000000, 7, -9]}
    output: {data: [127, -128, 127, -128, 127, -128, 6, -6], scale: 1}
  - name: int16
    inputs:
      - {dtype: int16, shape: [1, 1], data: [1], scale: 0.75}
      - *weights
      - {dtype: int64, shape: [8], data: *bias}
    output: {data: [32767, -32768, 32767, -32768, 32767, -32768, 6, -6], scale: 1}
