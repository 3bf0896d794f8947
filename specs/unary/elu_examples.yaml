# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: elu
cases:
  - name: only_negative_values_bend
    inputs: [{dtype: float32, shape: [4], data: [-100, -1, 0, 3]}]
    output: {data: [-1, -0.632120559, 0, 3]}
  # x is -4, -1, 0 and 2. In 32nds the results are -31.4, -20.2, 0 and 64.
  - name: quantized
    inputs: [{dtype: int8, shape: [4], data: [-5, 1, 3, 7], scale: 0.5, zero_point: 3}]
    output: {data: [-41, -30, -10, 54], scale: 0.03125, zero_point: -10}
