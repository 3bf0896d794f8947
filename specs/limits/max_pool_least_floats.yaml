# The least float, with which attention masks a position. After: a maximum that starts above it.
op: max_pool
cases:
  - name: masked
    attrs: {kernel: [1, 2], stride: [1, 2]}
    inputs: [{dtype: float32, shape: [1, 1, 4, 1], data: [&least -3.4028234e38, *least, *least, 2]}]
    output: {data: [*least, 2]}
