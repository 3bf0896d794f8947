# Rows with a result right at a rounding boundary. After: the last bits of the sum and of its logarithm, and ties that
# round upward.
op: log_softmax
cases:
  - name: a_greater_sum_shows
    inputs: [{dtype: int8, shape: [3], data: [-123, 2, -43], scale: 0.0519}]
  - name: a_smaller_sum_shows
    inputs: [{dtype: int8, shape: [3], data: [-58, -66, 3], scale: 0.0635}]
  - name: a_greater_cubic_term_shows
    inputs: [{dtype: int8, shape: [3], data: [-27, -24, -63], scale: 0.0137}]
  - name: a_smaller_cubic_term_shows
    inputs: [{dtype: int8, shape: [3], data: [-46, -104, 1], scale: 0.0737}]
  - name: on_a_tie
    inputs: [{dtype: int8, shape: [3], data: [21, -8, 126], scale: 0.0406}]
