# Every mode for every type, on each axis of an image in turn and on all at once. After: before and after swapped,
# wrong corners, mirrors that are off by one, and a fill of stored 0.
op: pad
matrix:
  dtype: [float32, int8, uint8, int16, int32]
  shape: [2, 4, 5, 3]
  scale: 0.1
  mode: [zero, constant, max_negative, max_positive, edge, reflect, symmetric, wrap]
  value: -2.6
  pads:
    - [[0, 0], [0, 0], [0, 0], [0, 0]]
    - [[1, 0], [0, 0], [0, 0], [0, 0]]
    - [[0, 0], [3, 1], [0, 0], [0, 0]]
    - [[0, 0], [0, 0], [0, 4], [0, 0]]
    - [[0, 0], [0, 0], [0, 0], [1, 2]]
    - [[0, 0], [1, 1], [1, 1], [0, 0]]
    - [[0, 0], [0, 1], [2, 3], [0, 0]]
    - [[1, 1], [2, 0], [1, 2], [0, 1]]
cover: all
