op: gelu
cases:
  - name: float16_gate_cancels
    inputs: [{dtype: float16, shape: [2], data: [-3.3710938, 5]}]
  - name: float16_gate_at_its_ends
    inputs: [{dtype: float16, shape: [3], data: [-1000, 9, 1]}]
    attrs: {approximate: true}
  - name: uint8_entry_beyond_int32  # 53 / 2e-8
    inputs: [{dtype: uint8, shape: [1], scale: 1, data: [53]}]
    output: {scale: 2e-8, zero_point: 0, data: [255]}
