# One small change to a valid case each. Written by `python -m tools.invalid`.
op: transpose
cases:
  - name: x_without_axes
    attrs: {perm: [0]}
    inputs:
      - {dtype: float32, shape: []}
    output: reject
  - name: perm_one_more
    attrs: {perm: [1]}
    inputs:
      - {dtype: float32, shape: [7]}
    output: reject
  - name: perm_too_large
    attrs: {perm: [1]}
    inputs:
      - {dtype: float32, shape: [7]}
    output: reject
  - name: perm_too_negative
    attrs: {perm: [-2]}
    inputs:
      - {dtype: float32, shape: [7]}
    output: reject
  - name: perm_twice_too_negative
    attrs: {perm: [-2]}
    inputs:
      - {dtype: float32, shape: [7]}
    output: reject
  - name: perm_with_an_entry_more
    attrs: {perm: [0, 0]}
    inputs:
      - {dtype: float32, shape: [7]}
    output: reject
  - name: perm_with_an_entry_less
    attrs: {perm: []}
    inputs:
      - {dtype: float32, shape: [7]}
    output: reject
  - name: perm_with_an_entry_twice
    attrs: {perm: [1, 1]}
    inputs:
      - {dtype: float32, shape: [7, 2]}
    output: reject
  - name: perm_with_the_same_sum
    attrs: {perm: [-2, 3]}
    inputs:
      - {dtype: float32, shape: [7, 2]}
    output: reject
