# One small change to a valid case each. Written by `python -m tools.invalid`.
op: gather_elements
cases:
  - name: x_shorter
    inputs:
      - {dtype: float32, shape: [5, 2, 5]}
      - {dtype: int64, shape: [2, 2, 5], data: [1, 0, 1, 4, 0, 5, 2, 2, 3, 3, 0, 0, 2, 3, 2, 1, 0, 5, 5, 1]}
    output: reject
  - name: x_shorter_2
    inputs:
      - {dtype: float32, shape: [6, 2, 4]}
      - {dtype: int64, shape: [2, 2, 5], data: [1, 0, 1, 4, 0, 5, 2, 2, 3, 3, 0, 0, 2, 3, 2, 1, 0, 5, 5, 1]}
    output: reject
  - name: x_without_axes
    inputs:
      - {dtype: float32, shape: []}
      - {dtype: int64, shape: [2, 2, 5], data: [1, 0, 1, 4, 0, 5, 2, 2, 3, 3, 0, 0, 2, 3, 2, 1, 0, 5, 5, 1]}
    output: reject
  - name: indices_longer
    inputs:
      - {dtype: float32, shape: [6, 2, 5]}
      - {dtype: int64, shape: [2, 3, 5], data: [1, 0, 1, 4, 0, 5, 2, 2, 3, 3, 0, 0, 2, 3, 2, 1, 0, 5, 5, 1, 1, 0,
         1, 4, 0, 5, 2, 2, 3, 3]}
    output: reject
  - name: indices_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [6, 2, 5]}
      - {dtype: int64, shape: [2, 2, 2, 5], data: [1, 0, 1, 4, 0, 5, 2, 2, 3, 3, 0, 0, 2, 3, 2, 1, 0, 5, 5, 1, 1,
         0, 1, 4, 0, 5, 2, 2, 3, 3, 0, 0, 2, 3, 2, 1, 0, 5, 5, 1]}
    output: reject
  - name: indices_with_an_axis_less
    inputs:
      - {dtype: float32, shape: [6, 2, 5]}
      - {dtype: int64, shape: [2, 5], data: [1, 0, 1, 4, 0, 5, 2, 2, 3, 3]}
    output: reject
  - name: indices_past_the_end
    inputs:
      - {dtype: float32, shape: [6, 2, 5]}
      - {dtype: int64, shape: [2, 2, 5], data: [1, 0, 1, 4, 0, 5, 2, 2, 3, 3, 0, 0, 2, 3, 2, 1, 0, 5, 5, 6]}
    output: reject
  - name: indices_too_negative
    inputs:
      - {dtype: float32, shape: [6, 2, 5]}
      - {dtype: int64, shape: [2, 2, 5], data: [1, 0, 1, 4, 0, 5, 2, 2, 3, 3, 0, 0, 2, 3, 2, 1, 0, 5, 5, -7]}
    output: reject
  - name: indices_far
    inputs:
      - {dtype: float32, shape: [6, 2, 5]}
      - {dtype: int64, shape: [2, 2, 5], data: [1, 0, 1, 4, 0, 5, 2, 2, 3, 3, 0, 0, 2, 3, 2, 1, 0, 5, 5, 1000000]}
    output: reject
  - name: axis_one_more
    attrs: {axis: 1}
    inputs:
      - {dtype: float32, shape: [6, 2, 5]}
      - {dtype: int64, shape: [2, 2, 5], data: [1, 0, 1, 4, 0, 5, 2, 2, 3, 3, 0, 0, 2, 3, 2, 1, 0, 5, 5, 1]}
    output: reject
  - name: axis_too_large
    attrs: {axis: 3}
    inputs:
      - {dtype: float32, shape: [6, 2, 5]}
      - {dtype: int64, shape: [2, 2, 5], data: [1, 0, 1, 4, 0, 5, 2, 2, 3, 3, 0, 0, 2, 3, 2, 1, 0, 5, 5, 1]}
    output: reject
  - name: axis_too_negative
    attrs: {axis: -4}
    inputs:
      - {dtype: float32, shape: [6, 2, 5]}
      - {dtype: int64, shape: [2, 2, 5], data: [1, 0, 1, 4, 0, 5, 2, 2, 3, 3, 0, 0, 2, 3, 2, 1, 0, 5, 5, 1]}
    output: reject
  - name: axis_twice_too_negative
    attrs: {axis: -6}
    inputs:
      - {dtype: float32, shape: [6, 2, 5]}
      - {dtype: int64, shape: [2, 2, 5], data: [1, 0, 1, 4, 0, 5, 2, 2, 3, 3, 0, 0, 2, 3, 2, 1, 0, 5, 5, 1]}
    output: reject
  - name: axis_one_more_2
    attrs: {axis: 1}
    inputs:
      - {dtype: float32, shape: [4, 3]}
      - {dtype: int64, shape: [34, 3], data: [2, 0, 3, 0, 0, 0, 3, 2, 3, 3, 3, 0, 3, 2, 2, 3, 2, 3, 2, 2, 3, 0, 0,
         1, 1, 3, 3, 0, 2, 2, 0, 3, 0, 1, 3, 3, 2, 1, 2, 2, 2, 2, 3, 1, 1, 0, 0, 2, 1, 0, 3, 2, 0, 0, 1, 0, 3, 1,
         0, 2, 2, 3, 1, 3, 3, 3, 0, 3, 0, 1, 3, 0, 2, 3, 1, 3, 2, 0, 1, 1, 1, 3, 1, 0, 0, 1, 2, 1, 0, 1, 1, 3, 0,
         2, 1, 3, 2, 3, 0, 3, 1, 2]}
    output: reject
  - name: axis_one_more_3
    attrs: {axis: 1}
    inputs:
      - {dtype: float32, shape: [2]}
      - {dtype: int64, shape: [1], data: [1]}
    output: reject
