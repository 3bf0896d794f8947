op: rotary_embedding
cases:
  - name: shows
    attrs: {interleaved: true}
    inputs:
      - {dtype: float32, shape: [1, 1, 2, 4]}
      - {dtype: float32, shape: [1, 2, 2]}
      - {dtype: float32, shape: [1, 2, 2]}
  - name: clean
    attrs: {interleaved: false}
    inputs:
      - {dtype: float32, shape: [1, 1, 2, 4]}
      - {dtype: float32, shape: [1, 2, 2]}
      - {dtype: float32, shape: [1, 2, 2]}
