# More values than there are.
op: top_k
cases:
  - name: k_passes_the_length
    attrs: {k: 4}
    inputs: [{dtype: float32, shape: [2, 3]}]
    output: reject
