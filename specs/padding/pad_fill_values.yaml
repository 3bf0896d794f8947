# The stored value of a fill, for each zero point. With a scale of 0.5, ±1.25 are ties and ±1000 are past eight bits.
# After: a fill that is not quantized, or is written one byte wide.
op: pad
matrix:
  dtype: [int8, uint8, int16]
  shape: [1, 3, 3, 2]
  pads: [[0, 0], [1, 0], [1, 2], [0, 1]]
  mode: [zero, constant]
  value: [0, 1.25, -1.25, 3, 1000, -1000]
  scale: [0.5, none]
  zero_point: [random, middle, min, max]
cover: all
