# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: abs
cases:
  - name: floats
    inputs: [{dtype: float32, shape: [4], data: [-2.5, 0, 3, -.inf]}]
    output: {data: [2.5, 0, 3, .inf]}
  # Less its zero point x is -8, 0 and 6. Those are doubled and lose 5.
  - name: the_bend_is_at_the_zero_point
    inputs: [{dtype: int8, shape: [3], data: [2, 10, 16], scale: 1, zero_point: 10}]
    output: {data: [11, -5, 7], scale: 0.5, zero_point: -5}
  - name: quantized_values_saturate
    inputs: [{dtype: int16, shape: [2], data: [-32768, -32767], scale: 1}]
    output: {data: [32767, 32767], scale: 1}
  - name: plain_values_wrap
    inputs: [{dtype: int16, shape: [2], data: [-32768, -32767]}]
    output: {data: [-32768, 32767]}
