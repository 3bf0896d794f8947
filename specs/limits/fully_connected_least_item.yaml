# The smallest input that a dynamic-range layer takes, 2^-118. After: an item that is taken for zeros too early.
op: fully_connected
cases:
  - name: at_the_limit
    inputs:
      - {dtype: float32, shape: [1, 2], data: [3.009265538e-36, 0]}
      - {dtype: int8, shape: [1, 2], scale: 1024, data: [127, 5]}
