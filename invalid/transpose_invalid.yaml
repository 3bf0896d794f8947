# Orders that are no permutation.
op: transpose
cases:
  - name: axis_is_repeated
    attrs: {perm: [0, 0]}
    inputs: [{dtype: float32, shape: [2, 3]}]
    output: reject
  - name: axis_is_not_there
    attrs: {perm: [0, 2]}
    inputs: [{dtype: float32, shape: [2, 3]}]
    output: reject
  - name: too_few_axes
    attrs: {perm: [0]}
    inputs: [{dtype: float32, shape: [2, 3]}]
    output: reject
  - name: axis_is_negative
    attrs: {perm: [-1, 0]}
    inputs: [{dtype: float32, shape: [2, 3]}]
    output: reject
