# Parts that do not add up.
op: split_v
cases:
  - name: parts_are_too_short
    attrs: {sizes: [1, 1]}
    inputs: [{dtype: float32, shape: [2, 3]}]
    output: reject
  - name: parts_are_too_long
    attrs: {sizes: [2, 2]}
    inputs: [{dtype: float32, shape: [2, 3]}]
    output: reject
  - name: two_parts_are_left_open
    attrs: {sizes: [-1, -1]}
    inputs: [{dtype: float32, shape: [2, 3]}]
    output: reject
