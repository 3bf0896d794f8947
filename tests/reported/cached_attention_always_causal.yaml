op: cached_attention
cases:
  - name: shows
    attrs: {causal: false}
    inputs:
      - {dtype: float32, shape: [1, 2, 3, 4]}
      - {dtype: float32, shape: [1, 2, 3, 4]}
      - {dtype: float32, shape: [1, 2, 3, 4]}
      - {dtype: float32, shape: [1, 2, 2, 4]}
      - {dtype: float32, shape: [1, 2, 2, 4]}
  - name: clean
    attrs: {causal: true}
    inputs:
      - {dtype: float32, shape: [1, 2, 3, 4]}
      - {dtype: float32, shape: [1, 2, 3, 4]}
      - {dtype: float32, shape: [1, 2, 3, 4]}
      - {dtype: float32, shape: [1, 2, 2, 4]}
      - {dtype: float32, shape: [1, 2, 2, 4]}
