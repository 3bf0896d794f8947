# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: minimum
cases:
  - name: broadcast
    inputs:
      - {dtype: float32, shape: [2, 1], data: [3, -2]}
      - {dtype: float32, shape: [3], data: [-4, 0.25, 6]}
    output: {data: [[-4, 0.25, 3], [-4, -2, -2]]}
  # Read as int8, 130 and 255 would be the lesser.
  - name: uint8_above_127
    inputs:
      - {dtype: uint8, shape: [2], data: [130, 0], scale: 0.25, zero_point: 128}
      - {dtype: uint8, shape: [2], data: [127, 255], scale: 0.25, zero_point: 128}
    output: {data: [127, 0]}
  # 2^60 and its neighbour are one float64, and the upper words of the second pair decide against the lower ones.
  - name: int64_in_full
    inputs:
      - {dtype: int64, shape: [2], data: [1152921504606846977, 9]}
      - {dtype: int64, shape: [2], data: [1152921504606846976, 4294967296]}
    output: {data: [1152921504606846976, 9]}
