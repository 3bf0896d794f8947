# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: less
cases:
  - name: equal_is_not_less
    inputs:
      - {dtype: float32, shape: [4], data: [1, 2, 3, -0.0]}
      - {dtype: float32, shape: [4], data: [2, 2, 2, 0]}
    output: {data: [true, false, false, false]}
  - name: nan_is_never_less_nor_more
    inputs:
      - {dtype: float32, shape: [3], data: [.nan, 1, -.inf]}
      - {dtype: float32, shape: [3], data: [1, .nan, .inf]}
    output: {data: [false, false, true]}
  # a is 1, 2 and 3, and b is 2. The stored values would give false three times.
  - name: real_values_count
    inputs:
      - {dtype: int8, shape: [3], data: [12, 14, 16], scale: 0.5, zero_point: 10}
      - {dtype: int8, shape: [1], data: [-2], scale: 0.25, zero_point: -10}
    output: {data: [true, false, false]}
  # 4 and 5 thousandths are both 1/256, rounded. 7 thousandths are 2/256.
  - name: finer_than_256ths
    follow_profile: true
    inputs:
      - {dtype: int8, shape: [2], data: [4, 4], scale: 0.001}
      - {dtype: int8, shape: [2], data: [5, 7], scale: 0.001}
    output: {data: [false, true]}
  # 2^60 and its neighbour are one float64.
  - name: int64_in_full
    inputs:
      - {dtype: int64, shape: [2], data: [1152921504606846976, 4294967296]}
      - {dtype: int64, shape: [2], data: [1152921504606846977, 7]}
    output: {data: [true, false]}
