# An axis past 255, and more than 65,535 elements. After: narrow counters, and work that is cut into blocks.
op: [sum, reduce_max, reduce_min]
matrix:
  shape: [259, 257]
  axes: [[0], [1], [0, 1]]
