op: tanh
cases:
  - name: entry_at_a_tie_of_libm  # 128 · tanh(94 · scale) is 96.5 to within a float32's last bit
    inputs: [{dtype: int8, shape: [1], scale: 0.010446213, data: [94]}]
