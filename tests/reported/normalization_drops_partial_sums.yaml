op: rms_normalization
cases:
  - name: shows
    inputs:
      - {dtype: float32, shape: [2, 132]}
      - {dtype: float32, shape: [132]}
  - name: clean
    inputs:
      - {dtype: float32, shape: [2, 128]}
      - {dtype: float32, shape: [128]}
