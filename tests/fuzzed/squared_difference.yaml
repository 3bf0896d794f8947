# Small cases that meet known deviations.
op: squared_difference
cases:
  - name: square_multiplier_one
    inputs:
      - {dtype: int8, shape: [3], data: [1, 2, 3], scale: 0.02}
      - {dtype: int8, shape: [3], data: [0, 0, 0], scale: 0.5}
    output: {scale: 6.103515625e-05}
  - name: square_multiplier_above_one
    inputs:
      - {dtype: int8, shape: [3], data: [1, 2, 3], scale: 0.02}
      - {dtype: int8, shape: [3], data: [0, 0, 0], scale: 0.5}
    output: {scale: 2.0e-05}
  - name: square_far_beyond_the_output
    inputs:
      - {dtype: int16, shape: [4], data: [0, 0, 0, 0], scale: 1}
      - {dtype: int16, shape: [4], data: [2, 20, 50, 110], scale: 16}
    output: {scale: 5.0e-07}
