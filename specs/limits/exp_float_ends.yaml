# Inputs up to where float32 overflows, and down to where it underflows. After: a clamp of the input that is too narrow.
op: [exp, elu]
cases:
  - name: far_from_zero
    inputs: [{dtype: float32, shape: [12], data: [-104, -95, -87.3, -80, -50, -17, 17, 50, 80, 88.3, 88.7, 88.8]}]
