# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: neg
cases:
  - name: floats
    inputs: [{dtype: float32, shape: [4], data: [-2.5, 0, 3, .inf]}]
    output: {data: [2.5, 0, -3, -.inf]}
  - name: the_least_integer_wraps
    inputs: [{dtype: int8, shape: [3], data: [-128, -127, 127]}]
    output: {data: [-128, 127, -127]}
  # No float64 holds 2^60 + 1.
  - name: int64_in_full
    inputs: [{dtype: int64, shape: [1], data: [1152921504606846977]}]
    output: {data: [-1152921504606846977]}
