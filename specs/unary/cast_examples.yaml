# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: cast
cases:
  - name: floats_are_cut_toward_zero
    inputs: [{dtype: float32, shape: [5], data: [-128.9, -1.9, -0.9, 2.5, 127.9]}]
    output: {dtype: int8, data: [-128, -1, 0, 2, 127]}
  - name: integers_keep_their_low_bits
    inputs: [{dtype: int32, shape: [4], data: [128, 256, 300, -129]}]
    output: {dtype: int8, data: [-128, 0, 44, 127]}
  - name: uint8_has_no_sign
    inputs: [{dtype: uint8, shape: [1], data: [200]}]
    output: {dtype: int32, data: [200]}
  - name: integers_round_to_even
    inputs: [{dtype: int32, shape: [2], data: [16777217, 16777219]}]
    output: {dtype: float32, data: [16777216, 16777220]}
  # 2^60 + 2^36 + 1 is just above a tie of float32. By way of float64 it would be on the tie, and go down to 2^60.
  - name: int64_is_rounded_once
    inputs: [{dtype: int64, shape: [1], data: [1152921573326323713]}]
    output: {dtype: float32, data: [1152921642045800448]}
  - name: float16_rounds_to_even_and_overflows
    inputs: [{dtype: float32, shape: [4], data: [2049, 2051, 65519, 65520]}]
    output: {dtype: float16, data: [2048, 2052, 65504, .inf]}
  - name: bfloat16_rounds_to_even
    inputs: [{dtype: float32, shape: [3], data: [257, 259, 257.5]}]
    output: {dtype: bfloat16, data: [256, 260, 258]}
  - name: all_but_zero_is_true
    inputs: [{dtype: float32, shape: [5], data: [0, -0.0, 0.25, 256, .nan]}]
    output: {dtype: bool, data: [false, false, true, true, true]}
  - name: true_is_one
    inputs: [{dtype: bool, shape: [2], data: [true, false]}]
    output: {dtype: float32, data: [1, 0]}
