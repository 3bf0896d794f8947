op: batch_normalization
cases:
  - name: shows
    attrs: {epsilon: 0.001}
    inputs:
      - {dtype: float32, shape: [1, 2, 2], data: [1, 2, 3, 4]}
      - {dtype: float32, shape: [2], data: [1, 1]}
      - {dtype: float32, shape: [2], data: [0, 0]}
      - {dtype: float32, shape: [2], data: [0, 0]}
      - {dtype: float32, shape: [2], data: [0.001, 0.001]}
  - name: clean
    attrs: {epsilon: 1.0e-9}
    inputs:
      - {dtype: float32, shape: [1, 2, 2], data: [1, 2, 3, 4]}
      - {dtype: float32, shape: [2], data: [1, 1]}
      - {dtype: float32, shape: [2], data: [0, 0]}
      - {dtype: float32, shape: [2], data: [0, 0]}
      - {dtype: float32, shape: [2], data: [4, 4]}
