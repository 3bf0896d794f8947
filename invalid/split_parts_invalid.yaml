# Parts that do not add up.
op: split
cases:
  - name: parts_do_not_divide
    attrs: {num_splits: 2}
    inputs: [{dtype: float32, shape: [2, 3]}]
    output: reject
  - name: more_parts_than_elements
    attrs: {num_splits: 4}
    inputs: [{dtype: float32, shape: [2, 3]}]
    output: reject
