# The least float, with which attention masks a position. After: a maximum that starts above it, so that a wholly masked
# row sums to 0.
op: softmax
cases:
  - name: all_masked
    inputs: [{dtype: float32, shape: [1, 4], data: [&least -3.4028234e38, *least, *least, *least]}]
    output: {data: [0.25, 0.25, 0.25, 0.25]}
  - name: some_masked
    inputs: [{dtype: float32, shape: [1, 4], data: [*least, 2, *least, 2]}]
    output: {data: [0, 0.5, 0, 0.5]}
