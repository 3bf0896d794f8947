op: pad
cases:
  - name: int16_zero_point
    attrs: {pads: [[1, 0]]}
    inputs: [{dtype: int16, shape: [1], scale: 1, zero_point: 7, data: [9]}]
    output: {data: [7, 9]}
