# Results that fit 32 bits but lie past 16, 24 or 30. After: a narrowing that wraps before the clamp, and a rounding step
# that needs one bit more. The outputs saturate.
op: quantize
cases:
  - name: int8
    inputs:
      - &x
        dtype: int32
        shape: [8]
        data: [87388, -87388, 22369628, -22369628, 1500000000, -1500000000, 8, -8]
        scale: 0.75
    output: {dtype: int8, data: [127, -128, 127, -128, 127, -128, 6, -6], scale: 1}
  - name: int16
    inputs: [*x]
    output: {dtype: int16, data: [32767, -32768, 32767, -32768, 32767, -32768, 6, -6], scale: 1}
