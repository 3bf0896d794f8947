# Lengths around every SIMD width and past 16 bits, each kind of broadcast up to six axes, and the ends of each type with
# NaN. After: tails that are skipped, narrow counters, shortcuts that merge the wrong axes,
# and a comparison with the wrong sign or width.
op: [maximum, minimum]
matrix:
  dtype: [float32, int8, uint8, int16, int32, int64]
  shape: [[], [1], [7], [3, 15..17], [2, 33], [1, 129], [1, 1, 3, 65], [2, 3, 4, 5], [2, 3, 2, 3, 17], [2, 2, 3, 2, 2, 3]]
  a_broadcast: [[], [0], [-1], [1, 3]]
  b_broadcast: [[], [0], [-1], [0, 2], [0, 1]]
  values: [random, special, ties]
  constant: [none, a, b]
cover: 3
exclude:  # one value near an end of the range would decide all
  - {dtype: &narrow [int8, uint8, int16], shape: &rows [[7], [1, 129]], a_broadcast: [[0], [-1]]}
  - {dtype: *narrow, shape: *rows, b_broadcast: [[0], [-1], [0, 1]]}
  - {dtype: *narrow, shape: [[3, 15..17], [2, 33]], b_broadcast: [[0, 1]]}
  - {dtype: *narrow, values: special, a_broadcast: [[-1], [1, 3]]}
  - {dtype: *narrow, values: special, b_broadcast: [[-1], [0, 1]]}
cases:
  - name: past_16_bits
    inputs:
      - {dtype: int8, shape: [2, 65539], scale: 0.1}
      - {dtype: int8, shape: [65539], scale: 0.1}
  - name: nan_on_either_side
    inputs:
      - {dtype: float32, shape: [4], data: [.nan, 1, .nan, 4]}
      - {dtype: float32, shape: [4], data: [1, .nan, .nan, 2]}
