# An index that is not there.
op: strided_slice
cases:
  - name: shrunk_index_passes_the_end
    attrs: {begin: [0, 3], end: [2, 4], shrink_axes: [1]}
    inputs: [{dtype: float32, shape: [2, 3]}]
    output: reject
