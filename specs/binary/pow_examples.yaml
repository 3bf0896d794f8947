# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: pow
cases:
  - name: floats
    inputs:
      - {dtype: float32, shape: [5], data: [2, -2, 9, 4, 0]}
      - {dtype: float32, shape: [5], data: [10, 3, 0.5, -1, 0]}
    output: {data: [1024, -8, 3, 0.25, 1]}
  # 3^19 needs more digits than float32 has.
  - name: integers
    inputs:
      - {dtype: int32, shape: [4], data: [3, -2, 0, -1]}
      - {dtype: int32, shape: [4], data: [19, 5, 0, 8]}
    output: {data: [1162261467, -32, 1, 1]}
