# float16 over the function's bends. After: steps that are each rounded to float16, and results that are truncated.
op: [sin, cos]
matrix:
  dtype: float16
  shape: [[7], [3, 67], [2051]]
  values: [random, extremes, special]
