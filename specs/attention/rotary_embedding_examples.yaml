# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: rotary_embedding
cases:
  - name: halves  # (1, 3) is turned by a quarter, and (2, 4) doubled
    inputs:
      - {dtype: float32, shape: [1, 1, 1, 6], data: [1, 2, 3, 4, 5, 6]}
      - {dtype: float32, shape: [1, 1, 2], data: [0, 2]}
      - {dtype: float32, shape: [1, 1, 2], data: [1, 0]}
    output: {data: [-3, 4, 1, 8, 5, 6]}
  - name: neighbours
    attrs: {interleaved: true}
    inputs:
      - {dtype: float32, shape: [1, 1, 1, 6], data: [1, 2, 3, 4, 5, 6]}
      - {dtype: float32, shape: [1, 1, 2], data: [0, 2]}
      - {dtype: float32, shape: [1, 1, 2], data: [1, 0]}
    output: {data: [-2, 1, 6, 8, 5, 6]}
  - name: by_position
    inputs:
      - {dtype: float32, shape: [1, 1, 1, 2], data: [1, 2]}
      - {dtype: float32, shape: [2, 1], data: [1, 0]}
      - {dtype: float32, shape: [2, 1], data: [0, 1]}
      - {dtype: int64, shape: [1, 1], data: [1]}
    output: {data: [-2, 1]}
