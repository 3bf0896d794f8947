# Many short 16-bit rows, so that every entry of both tables is read. After: a table that is sampled in another way.
op: softmax
matrix:
  dtype: int16
  shape: [[1500, 2], [600, 5]]
  scale: [0.00005, 0.00015]
