# One small change to a valid case each. Written by `python -m tools.invalid`.
op: gather
cases:
  - name: x_without_axes
    inputs:
      - {dtype: float32, shape: []}
      - {dtype: int32, shape: [3], data: [0, 2, 2]}
    output: reject
  - name: indices_past_the_end
    inputs:
      - {dtype: float32, shape: [4]}
      - {dtype: int32, shape: [3], data: [0, 2, 4]}
    output: reject
  - name: indices_too_negative
    inputs:
      - {dtype: float32, shape: [4]}
      - {dtype: int32, shape: [3], data: [0, 2, -5]}
    output: reject
  - name: indices_far
    inputs:
      - {dtype: float32, shape: [4]}
      - {dtype: int32, shape: [3], data: [0, 2, 1000000]}
    output: reject
  - name: axis_one_more
    attrs: {axis: 1}
    inputs:
      - {dtype: float32, shape: [4]}
      - {dtype: int32, shape: [3], data: [0, 2, 2]}
    output: reject
  - name: axis_too_large
    attrs: {axis: 1}
    inputs:
      - {dtype: float32, shape: [4]}
      - {dtype: int32, shape: [3], data: [0, 2, 2]}
    output: reject
  - name: axis_too_negative
    attrs: {axis: -2}
    inputs:
      - {dtype: float32, shape: [4]}
      - {dtype: int32, shape: [3], data: [0, 2, 2]}
    output: reject
  - name: axis_twice_too_negative
    attrs: {axis: -2}
    inputs:
      - {dtype: float32, shape: [4]}
      - {dtype: int32, shape: [3], data: [0, 2, 2]}
    output: reject
  - name: batch_dims_one_more
    attrs: {batch_dims: 1}
    inputs:
      - {dtype: float32, shape: [4]}
      - {dtype: int32, shape: [3], data: [0, 2, 2]}
    output: reject
  - name: batch_dims_too_large
    attrs: {batch_dims: 5}
    inputs:
      - {dtype: float32, shape: [4]}
      - {dtype: int32, shape: [3], data: [0, 2, 2]}
    output: reject
  - name: x_shorter
    inputs:
      - {dtype: float32, shape: [2, 2]}
      - {dtype: int32, shape: [4, 2], data: [1, 0, 2, 1, 1, 2, 1, 2]}
    output: reject
  - name: axis_one_more_2
    attrs: {axis: 1}
    inputs:
      - {dtype: float32, shape: [3, 2]}
      - {dtype: int32, shape: [4, 2], data: [1, 0, 2, 1, 1, 2, 1, 2]}
    output: reject
  - name: batch_dims_one_more_2
    attrs: {axis: -2, batch_dims: 1}
    inputs:
      - {dtype: float32, shape: [5, 5, 3]}
      - {dtype: int32, shape: [4, 2], data: [0, 4, 1, 4, 0, 4, 0, 0]}
    output: reject
