# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: gelu
cases:
  # The normal distribution function is 0.158655254 at -1, and 0.977249868 at 2.
  - name: exact_form
    inputs: [{dtype: float32, shape: [4], data: [-1, 0, 2, 20]}]
    output: {data: [-0.158655254, 0, 1.954499736, 20]}
  # At 1 the argument of tanh is 0.797884561 · 1.044715 = 0.833561969, and tanh is 0.682383981.
  - name: tanh_form
    attrs: {approximate: true}
    inputs: [{dtype: float32, shape: [3], data: [-1, 0, 1]}]
    output: {data: [-0.158808009, 0, 0.841191991]}
  # x is -1, 0 and 2. In 64ths the results are -10.2, 0 and 125.1.
  - name: quantized
    inputs: [{dtype: uint8, shape: [3], data: [126, 128, 132], scale: 0.5, zero_point: 128}]
    output: {data: [10, 20, 145], scale: 0.015625, zero_point: 20}
