# Floats whose quotient no 32-bit integer holds. After: a cast before the clamp. The outputs saturate, by the definition.
op: quantize
cases:
  - name: infinities
    inputs: [{dtype: float32, shape: [3], data: [.inf, -.inf, 1]}]
    output: {dtype: int8, data: [127, -128, 1], scale: 1, zero_point: 0}
  - name: two_to_the_32
    inputs: [{dtype: float32, shape: [3], data: [4294967296, -4294967296, 1]}]
    output: {dtype: int8, data: [127, -128, 1], scale: 1, zero_point: 0}
  - name: just_inside_32_bits
    inputs: [{dtype: float32, shape: [3], data: [2e9, -2e9, 1]}]
    output: {dtype: int8, data: [127, -128, 1], scale: 1, zero_point: 0}
