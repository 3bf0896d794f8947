op: conv
cases:
  - name: pairs_beyond_int16  # 255 · 127 · 2 each
    inputs:
      - {dtype: uint8, shape: [1, 1, 1, 4], scale: 1, data: [255, 255, 255, 255]}
      - {dtype: int8, shape: [1, 1, 1, 4], scale: 1, data: [127, 127, 127, 127]}
    output: {scale: 1020, zero_point: 0, data: [127]}
