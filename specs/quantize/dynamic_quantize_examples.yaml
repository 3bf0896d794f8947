# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: dynamic_quantize
cases:
  - name: ties_to_even  # 510 over 255 steps; 2.5 gives 2, and 3.5 gives 4
    follow_profile: true
    inputs: [{dtype: float32, shape: [4], data: [-110, 400, 5, 7]}]
    outputs: [{data: [0, 255, 57, 59]}, {data: [2]}, {data: [55]}]
  - name: takes_in_zero
    inputs: [{dtype: float32, shape: [2], data: [51, 255]}]
    outputs: [{data: [51, 255]}, {data: [1]}, {data: [0]}]
