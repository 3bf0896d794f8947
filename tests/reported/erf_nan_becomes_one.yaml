op: erf
cases:
  - name: shows
    inputs:
      - {dtype: float32, shape: [2], data: [0.5, .nan]}
  - name: clean
    inputs:
      - {dtype: float32, shape: [2], data: [0.5, 4.0]}
