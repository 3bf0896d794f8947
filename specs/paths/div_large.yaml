# An axis past 255, and more than 65,535 elements. After: narrow counters, and work that is cut into blocks.
op: [div, floor_div, floor_mod, pow, squared_difference, equal, less, logical_and, select]
matrix:
  shape: [259, 257]
  b_broadcast: [[0]]
