# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: not_equal
cases:
  - name: zeros_are_equal_and_nan_is_unordered
    inputs:
      - {dtype: float32, shape: [5], data: [1, 2, 3, -0.0, .nan]}
      - {dtype: float32, shape: [5], data: [2, 2, 2, 0, .nan]}
    output: {data: [true, false, true, false, true]}
  # a is 1, 2 and 3, and b is 2.
  - name: real_values_count
    inputs:
      - {dtype: int8, shape: [3], data: [12, 14, 16], scale: 0.5, zero_point: 10}
      - {dtype: int8, shape: [1], data: [-2], scale: 0.25, zero_point: -10}
    output: {data: [true, false, true]}
  # These neighbours of 2^60 are one float64.
  - name: int64_in_full
    inputs:
      - {dtype: int64, shape: [3], data: [1152921504606846976, 1152921504606846977, 1152921504606846978]}
      - {dtype: int64, shape: [1], data: [1152921504606846977]}
    output: {data: [true, false, true]}
