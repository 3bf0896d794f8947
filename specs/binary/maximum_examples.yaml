# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: maximum
cases:
  - name: broadcast
    inputs:
      - {dtype: float32, shape: [2, 1], data: [1, -5]}
      - {dtype: float32, shape: [3], data: [-7, 0.5, 2]}
    output: {data: [[1, 1, 2], [-5, 0.5, 2]]}
  # Read as int8, 200 would be the lesser.
  - name: uint8_above_127
    inputs:
      - {dtype: uint8, shape: [2], data: [200, 3], scale: 0.5, zero_point: 128}
      - {dtype: uint8, shape: [2], data: [100, 4], scale: 0.5, zero_point: 128}
    output: {data: [200, 4]}
  # 2^60 and its neighbour are one float64, and the upper words of the second pair decide against the lower ones.
  - name: int64_in_full
    inputs:
      - {dtype: int64, shape: [2], data: [1152921504606846976, 4294967296]}
      - {dtype: int64, shape: [2], data: [1152921504606846977, 7]}
    output: {data: [1152921504606846977, 4294967296]}
