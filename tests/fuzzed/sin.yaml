op: sin
cases:
  - name: large_angle
    inputs: [{dtype: float32, shape: [2], data: [1, 8262662]}]
  - name: huge_angle
    inputs: [{dtype: float32, shape: [2], data: [1, 524944190]}]
  - name: float16_near_a_peak
    inputs: [{dtype: float16, shape: [2], data: [0.25, 1.5566406]}]
