op: quantize
cases:
  - name: centred_input_beyond_int32  # (-2^31 - 1) / 2^25
    inputs: [{dtype: int32, shape: [1], scale: 1, zero_point: 1, data: [-2147483648]}]
    output: {dtype: int8, scale: 33554432, data: [-64]}
