op: rotary_embedding
cases:
  - name: shows
    inputs:
      - {dtype: float32, shape: [1, 1, 2, 4]}
      - {dtype: float32, shape: [4, 2]}
      - {dtype: float32, shape: [4, 2]}
      - {dtype: int64, shape: [1, 2], data: [0, 9]}
    output: reject
  - name: clean
    inputs:
      - {dtype: float32, shape: [1, 1, 2, 4]}
      - {dtype: float32, shape: [4, 2]}
      - {dtype: float32, shape: [4, 2]}
      - {dtype: int64, shape: [1, 2], data: [0, 3]}
