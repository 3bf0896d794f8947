# Minus infinity, as a mask leaves it: first in a row, last, and everywhere but once.
op: [softmax, log_softmax]
cases:
  - name: short_rows
    inputs: [{dtype: float32, shape: [3, 3], data: [[-.inf, 1, 2], [0.5, -1, -.inf], [-.inf, -3, -.inf]]}]
  - name: a_whole_vector_first
    inputs:
      - dtype: float32
        shape: [1, 19]
        data: [-.inf, -.inf, -.inf, -.inf, -.inf, -.inf, -.inf, -.inf, -.inf, -.inf, -.inf, -.inf, -.inf, -.inf, -.inf, -.inf,
          0.25, -2, 1]
