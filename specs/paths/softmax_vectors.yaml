# Lengths that fill whole vectors, and that leave a tail after several, in every type. Rows lie around 0, and far from it.
op: [softmax, log_softmax]
matrix:
  dtype: [float32, float16, bfloat16]
  shape: [[4, 32], [3, 67], [2, 3, 2, 19]]
  values: [random, 100..120, -120..-100, -200..200, 10000..10010]
