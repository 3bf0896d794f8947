op: gelu
cases:
  - name: float16_gate_cancels
    inputs: [{dtype: float16, shape: [2], data: [-3.3710938, 5]}]
  - name: float16_gate_at_its_ends
    inputs: [{dtype: float16, shape: [3], data: [-1000, 9, 1]}]
    attrs: {approximate: true}
