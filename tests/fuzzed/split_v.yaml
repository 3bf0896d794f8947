# Small cases that meet known deviations.
op: split_v
cases:
  - name: two_unequal_parts
    attrs: {sizes: [1, 2]}
    inputs: [{dtype: float32, shape: [3], data: [1, 2, 3]}]
  - name: one_inferred_part
    attrs: {sizes: [-1]}
    inputs: [{dtype: float32, shape: [3], data: [1, 2, 3]}]
