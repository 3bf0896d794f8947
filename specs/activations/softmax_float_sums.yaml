# A float row as long as a vocabulary. After: 16-bit inputs, a 16-bit denominator, a denominator that lacks its tail.
op: softmax
matrix:
  shape: [[1, 32003]]
