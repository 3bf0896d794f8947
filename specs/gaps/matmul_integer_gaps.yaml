# Pairs of facts that the other specs lack. Written by `python -m tools.gaps`.
op: matmul_integer
rows:
  - {dtype: int8, shape: [16, 2, 33], layout: channels_first, values: min, columns: 2, b_dtype: int8, zeros: by_column}
  - {dtype: int8, shape: [2, 67, 2, 6], values: 100..101, columns: 1}
  - {dtype: int8, shape: [2, 32, 1], layout: channels_first, scale: none, columns: 6, b_dtype: int8, zeros: by_column}
  - {dtype: int8, shape: [1, 2, 1, 2, 2], columns: 257}
  - {dtype: int8, shape: [19, 9, 2, 1], values: 0..0, zeros: none}
  - {dtype: int8, shape: [1, 1, 261, 1], layout: channels_first, columns: 4}
  - {dtype: int8, shape: [1, 5, 5, 4, 1, 9], layout: channels_first, zero_point: min, b_zero_values: -20000..20000, columns: 16, zeros: a}
  - {dtype: int8, shape: [1, 1, 7, 6], values: max, a_zero_values: 100..101}
  - {dtype: int8, shape: [1, 1, 1, 6], columns: 257, b_dtype: int8, zeros: by_column}
  - {dtype: int8, shape: [4, 32], layout: channels_first, values: 0..0, columns: 19, zeros: none, constant_b: false}
  - {dtype: int8, shape: [260, 3], values: random}
  - {dtype: int8, shape: [1, 64, 1, 2, 4, 1], layout: channels_first, values: negative, b_values: 100..101, columns: 1, b_dtype: int8, zeros: a}
  - {dtype: int8, shape: [2, 3, 1, 4], layout: channels_first, b_zero_values: fine_steps, columns: 256, b_dtype: int8, zeros: by_column}
  - {dtype: int8, shape: [2, 1, 4, 2, 67], columns: 2, zeros: none}
  - {dtype: uint8, shape: [5, 1, 1, 7], layout: channels_first, values: max, columns: 17, zeros: by_column, constant_b: false}
  - {dtype: uint8, shape: [131, 1, 1, 1, 6, 1], a_zero_values: max, columns: 2, constant_b: false}
  - {dtype: uint8, shape: [6, 32], values: min, columns: 2}
  - {dtype: uint8, shape: [1, 1, 3, 16, 9], b_zero_values: ties, columns: 9, zeros: by_column}
  - {dtype: uint8, shape: [260, 4], layout: channels_first, columns: 7}
  - {dtype: uint8, shape: [2, 4, 1], zero_point: max, columns: 261, zeros: by_column, constant_b: false}
  - {dtype: uint8, shape: [6, 3, 3, 12], scale: none, columns: 16, zeros: by_column, constant_b: false}
  - {dtype: uint8, shape: [2, 8, 2], layout: channels_first, b_values: min, a_zero_values: max, columns: 1, b_dtype: int8, zeros: by_column}
  - {dtype: uint8, shape: [1, 7, 5, 1, 16], b_values: negative, a_zero_values: 0..1, columns: 6, zeros: none}
  - {dtype: uint8, shape: [16, 16, 4, 2], layout: channels_first, columns: 1}
  - {dtype: uint8, shape: [1, 65539, 1, 1]}
  - {dtype: int8, shape: [65539, 1]}
  - {dtype: int8, shape: [1, 1, 1], columns: 65539}
