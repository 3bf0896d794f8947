op: conv
cases:
  - name: shows
    attrs: {padding: 1}
    inputs:
      - {dtype: float32, shape: [1, 1, 3], data: [1, 1, 1], layout: NCW}
      - {dtype: float32, shape: [65537, 1, 3], layout: OIW}
      - {dtype: float32, shape: [65537]}
  - name: clean
    attrs: {padding: 1}
    inputs:
      - {dtype: float32, shape: [1, 1, 3], data: [1, 1, 1], layout: NCW}
      - {dtype: float32, shape: [65536, 1, 3], layout: OIW}
      - {dtype: float32, shape: [65536]}
