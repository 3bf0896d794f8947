op: gelu
cases:
  - name: shows
    attrs: {approximate: true}
    inputs:
      - {dtype: float32, shape: [3], data: [-2.7, -1, 2]}
  - name: clean
    attrs: {approximate: false}
    inputs:
      - {dtype: float32, shape: [3], data: [-2.7, -1, 2]}
