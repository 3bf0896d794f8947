# Infinities, NaN, the largest floats and subnormal ones. After: a maximum that starts from a finite value or from 0.
op: max_pool
cases:
  - name: infinities
    attrs: {kernel: [1, 2], stride: [1, 2]}
    inputs: [{dtype: float32, shape: [1, 1, 6, 1], data: [-.inf, -.inf, .inf, 1, -.inf, -3]}]
  - name: nan_first_and_last
    attrs: {kernel: [1, 2], stride: [1, 2]}
    inputs: [{dtype: float32, shape: [1, 1, 6, 1], data: [.nan, 1, 2, .nan, 3, 4]}]
  - name: subnormals
    attrs: {kernel: [1, 2], stride: [1, 2]}
    inputs: [{dtype: float32, shape: [1, 1, 4, 1], data: [1e-40, 0, -1e-40, -1]}]
