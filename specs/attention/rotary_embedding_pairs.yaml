# Both pairings, features that are not turned, and tables by position. After: one pairing taken for the other, a sine's
# sign, and a position that is ignored.
op: rotary_embedding
matrix:
  shape: [[1, 1, 1, 4], [2, 3, 5, 8], [1, 2, 7, 34]]
  interleaved: [false, true]
  pairs: [1, 2, 4, 17]
  table_rows: [0, 50]
