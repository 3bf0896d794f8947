# An axis past 255, and more than 65,535 elements. After: narrow counters, and work that is cut into blocks.
op: [batch_matmul, scaled_matmul]
matrix:
  shape: [259, 5]
  columns: 257
