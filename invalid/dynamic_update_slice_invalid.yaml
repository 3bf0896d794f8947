# An update that is larger than the input.
op: dynamic_update_slice
cases:
  - name: update_is_longer
    inputs:
      - {dtype: float32, shape: [2, 3]}
      - {dtype: float32, shape: [2, 4]}
      - {dtype: int32, shape: [2], data: [0, 0]}
    output: reject
