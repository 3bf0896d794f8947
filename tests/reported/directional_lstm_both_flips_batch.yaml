op: directional_lstm
cases:
  - name: shows
    attrs: {direction: bidirectional}
    inputs:
      - {dtype: float32, shape: [3, 2, 2]}
      - {dtype: float32, shape: [2, 8, 2]}
      - {dtype: float32, shape: [2, 8, 2]}
      - {dtype: float32, shape: [2, 16]}
      - {dtype: float32, shape: [2, 2, 2]}
      - {dtype: float32, shape: [2, 2, 2]}
  - name: clean
    attrs: {direction: forward}
    inputs:
      - {dtype: float32, shape: [3, 2, 2]}
      - {dtype: float32, shape: [1, 8, 2]}
      - {dtype: float32, shape: [1, 8, 2]}
      - {dtype: float32, shape: [1, 16]}
      - {dtype: float32, shape: [1, 2, 2]}
      - {dtype: float32, shape: [1, 2, 2]}
