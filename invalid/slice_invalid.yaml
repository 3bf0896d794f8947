# Boxes that pass the input.
op: slice
cases:
  - name: begin_passes_the_end
    attrs: {begin: [0, 4], sizes: [1, 1]}
    inputs: [{dtype: float32, shape: [2, 3]}]
    output: reject
  - name: size_passes_the_end
    attrs: {begin: [0, 1], sizes: [1, 3]}
    inputs: [{dtype: float32, shape: [2, 3]}]
    output: reject
