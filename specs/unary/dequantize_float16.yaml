# float16 weights, as converters store them. After: subnormals that are flushed, an exponent's bias that is wrong,
# infinity or NaN read as a finite value, and a lost tail.
op: dequantize
matrix:
  dtype: float16
  shape: [[], [7], [8], [17], [2, 33], [4, 3, 3, 5], [9001]]
  values: [random, extremes, special]
