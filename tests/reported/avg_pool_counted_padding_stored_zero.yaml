op: avg_pool
cases:
  - name: shows
    attrs: {kernel: 3, padding: 1, pad_mode: zero}
    inputs:
      - {dtype: uint8, shape: [1, 4, 4, 2], scale: 0.1, zero_point: 100}
  - name: clean
    attrs: {kernel: 3, padding: 1, pad_mode: clipped}
    inputs:
      - {dtype: uint8, shape: [1, 4, 4, 2], scale: 0.1, zero_point: 100}
