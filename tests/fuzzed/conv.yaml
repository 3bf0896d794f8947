op: conv
cases:
  - name: wide_result_beyond_int32  # 2^14 · 2^6 · 2^11
    inputs:
      - {dtype: int16, shape: [1, 1, 1, 1], scale: 2048, data: [16384]}
      - {dtype: int8, shape: [1, 1, 1, 1], scale: 1, data: [64]}
    output: {scale: 1, data: [32767]}
