op: rms_normalization
cases:
  - name: shows
    attrs: {epsilon: 1e-6}
    inputs:
      - {dtype: float16, shape: [7, 769]}
      - {dtype: float16, shape: [769]}
  - name: clean
    attrs: {epsilon: 1e-6}
    inputs:
      - {dtype: float16, shape: [7, 768]}
      - {dtype: float16, shape: [768]}
