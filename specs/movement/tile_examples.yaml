# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: tile
cases:
  - name: the_whole_repeats
    attrs: {multiples: [2, 2]}
    inputs:
      - {dtype: float32, shape: [2, 2], data: [[1, 2], [3, 4]]}
    output: {data: [[1, 2, 1, 2], [3, 4, 3, 4], [1, 2, 1, 2], [3, 4, 3, 4]]}
