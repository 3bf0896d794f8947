op: gru
cases:
  - name: shows
    attrs: {linear_before_reset: true}
    inputs:
      - {dtype: float32, shape: [3, 1, 2]}
      - {dtype: float32, shape: [1, 6, 2]}
      - {dtype: float32, shape: [1, 6, 2]}
      - {dtype: float32, shape: [1, 12]}
      - {dtype: float32, shape: [1, 1, 2]}
  - name: clean
    attrs: {linear_before_reset: false}
    inputs:
      - {dtype: float32, shape: [3, 1, 2]}
      - {dtype: float32, shape: [1, 6, 2]}
      - {dtype: float32, shape: [1, 6, 2]}
      - {dtype: float32, shape: [1, 12]}
      - {dtype: float32, shape: [1, 1, 2]}
