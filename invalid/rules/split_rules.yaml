# One small change to a valid case each. Written by `python -m tools.invalid`.
op: split
cases:
  - name: x_longer
    inputs:
      - {dtype: float32, shape: [9]}
    output: reject
  - name: x_shorter
    inputs:
      - {dtype: float32, shape: [7]}
    output: reject
  - name: x_without_axes
    inputs:
      - {dtype: float32, shape: []}
    output: reject
  - name: axis_too_large
    attrs: {axis: 1}
    inputs:
      - {dtype: float32, shape: [8]}
    output: reject
  - name: axis_too_negative
    attrs: {axis: -2}
    inputs:
      - {dtype: float32, shape: [8]}
    output: reject
  - name: axis_twice_too_negative
    attrs: {axis: -2}
    inputs:
      - {dtype: float32, shape: [8]}
    output: reject
  - name: num_splits_one_more
    attrs: {num_splits: 3}
    inputs:
      - {dtype: float32, shape: [8]}
    output: reject
  - name: num_splits_too_large
    attrs: {num_splits: 9}
    inputs:
      - {dtype: float32, shape: [8]}
    output: reject
  - name: axis_one_more
    attrs: {axis: 1}
    inputs:
      - {dtype: float32, shape: [2]}
    output: reject
  - name: axis_one_more_2
    attrs: {axis: 0}
    inputs:
      - {dtype: float32, shape: [7, 3, 6]}
    output: reject
