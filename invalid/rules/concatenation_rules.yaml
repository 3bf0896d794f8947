# One small change to a valid case each. Written by `python -m tools.invalid`.
op: concatenation
cases:
  - name: x0_without_axes
    inputs:
      - {dtype: float32, shape: []}
      - {dtype: float32, shape: [20]}
    output: reject
  - name: x1_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [19]}
      - {dtype: float32, shape: [2, 20]}
    output: reject
  - name: axis_too_large
    attrs: {axis: 1}
    inputs:
      - {dtype: float32, shape: [19]}
      - {dtype: float32, shape: [20]}
    output: reject
  - name: axis_too_negative
    attrs: {axis: -2}
    inputs:
      - {dtype: float32, shape: [19]}
      - {dtype: float32, shape: [20]}
    output: reject
  - name: axis_twice_too_negative
    attrs: {axis: -2}
    inputs:
      - {dtype: float32, shape: [19]}
      - {dtype: float32, shape: [20]}
    output: reject
  - name: x0_longer
    inputs:
      - {dtype: float32, shape: [8, 4]}
      - {dtype: float32, shape: [7, 5]}
    output: reject
  - name: x0_shorter
    inputs:
      - {dtype: float32, shape: [6, 4]}
      - {dtype: float32, shape: [7, 5]}
    output: reject
  - name: x1_longer
    inputs:
      - {dtype: float32, shape: [7, 4]}
      - {dtype: float32, shape: [8, 5]}
    output: reject
  - name: x1_shorter
    inputs:
      - {dtype: float32, shape: [7, 4]}
      - {dtype: float32, shape: [6, 5]}
    output: reject
  - name: x1_with_an_axis_less
    inputs:
      - {dtype: float32, shape: [7, 4]}
      - {dtype: float32, shape: [5]}
    output: reject
  - name: axis_one_more
    attrs: {axis: 0}
    inputs:
      - {dtype: float32, shape: [7, 4]}
      - {dtype: float32, shape: [7, 5]}
    output: reject
  - name: axis_one_more_2
    attrs: {axis: 1}
    inputs:
      - {dtype: float32, shape: [33]}
      - {dtype: float32, shape: [34]}
    output: reject
  - name: x2_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [32]}
      - {dtype: float32, shape: [33]}
      - {dtype: float32, shape: [2, 34]}
    output: reject
  - name: x2_longer
    inputs:
      - {dtype: float32, shape: [2, 2, 3]}
      - {dtype: float32, shape: [2, 2, 4]}
      - {dtype: float32, shape: [3, 2, 5]}
      - {dtype: float32, shape: [2, 2, 3]}
      - {dtype: float32, shape: [2, 2, 4]}
      - {dtype: float32, shape: [2, 2, 5]}
      - {dtype: float32, shape: [2, 2, 3]}
      - {dtype: float32, shape: [2, 2, 4]}
      - {dtype: float32, shape: [2, 2, 5]}
    output: reject
  - name: x2_with_an_axis_less
    inputs:
      - {dtype: float32, shape: [2, 2, 3]}
      - {dtype: float32, shape: [2, 2, 4]}
      - {dtype: float32, shape: [2, 5]}
      - {dtype: float32, shape: [2, 2, 3]}
      - {dtype: float32, shape: [2, 2, 4]}
      - {dtype: float32, shape: [2, 2, 5]}
      - {dtype: float32, shape: [2, 2, 3]}
      - {dtype: float32, shape: [2, 2, 4]}
      - {dtype: float32, shape: [2, 2, 5]}
    output: reject
  - name: x3_longer
    inputs:
      - {dtype: float32, shape: [2, 2, 3]}
      - {dtype: float32, shape: [2, 2, 4]}
      - {dtype: float32, shape: [2, 2, 5]}
      - {dtype: float32, shape: [3, 2, 3]}
      - {dtype: float32, shape: [2, 2, 4]}
      - {dtype: float32, shape: [2, 2, 5]}
      - {dtype: float32, shape: [2, 2, 3]}
      - {dtype: float32, shape: [2, 2, 4]}
      - {dtype: float32, shape: [2, 2, 5]}
    output: reject
  - name: x3_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [2, 2, 3]}
      - {dtype: float32, shape: [2, 2, 4]}
      - {dtype: float32, shape: [2, 2, 5]}
      - {dtype: float32, shape: [2, 2, 2, 3]}
      - {dtype: float32, shape: [2, 2, 4]}
      - {dtype: float32, shape: [2, 2, 5]}
      - {dtype: float32, shape: [2, 2, 3]}
      - {dtype: float32, shape: [2, 2, 4]}
      - {dtype: float32, shape: [2, 2, 5]}
    output: reject
  - name: x3_with_an_axis_less
    inputs:
      - {dtype: float32, shape: [2, 2, 3]}
      - {dtype: float32, shape: [2, 2, 4]}
      - {dtype: float32, shape: [2, 2, 5]}
      - {dtype: float32, shape: [2, 3]}
      - {dtype: float32, shape: [2, 2, 4]}
      - {dtype: float32, shape: [2, 2, 5]}
      - {dtype: float32, shape: [2, 2, 3]}
      - {dtype: float32, shape: [2, 2, 4]}
      - {dtype: float32, shape: [2, 2, 5]}
    output: reject
  - name: x4_longer
    inputs:
      - {dtype: float32, shape: [2, 2, 3]}
      - {dtype: float32, shape: [2, 2, 4]}
      - {dtype: float32, shape: [2, 2, 5]}
      - {dtype: float32, shape: [2, 2, 3]}
      - {dtype: float32, shape: [3, 2, 4]}
      - {dtype: float32, shape: [2, 2, 5]}
      - {dtype: float32, shape: [2, 2, 3]}
      - {dtype: float32, shape: [2, 2, 4]}
      - {dtype: float32, shape: [2, 2, 5]}
    output: reject
  - name: x4_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [2, 2, 3]}
      - {dtype: float32, shape: [2, 2, 4]}
      - {dtype: float32, shape: [2, 2, 5]}
      - {dtype: float32, shape: [2, 2, 3]}
      - {dtype: float32, shape: [2, 2, 2, 4]}
      - {dtype: float32, shape: [2, 2, 5]}
      - {dtype: float32, shape: [2, 2, 3]}
      - {dtype: float32, shape: [2, 2, 4]}
      - {dtype: float32, shape: [2, 2, 5]}
    output: reject
  - name: x4_with_an_axis_less
    inputs:
      - {dtype: float32, shape: [2, 2, 3]}
      - {dtype: float32, shape: [2, 2, 4]}
      - {dtype: float32, shape: [2, 2, 5]}
      - {dtype: float32, shape: [2, 2, 3]}
      - {dtype: float32, shape: [2, 4]}
      - {dtype: float32, shape: [2, 2, 5]}
      - {dtype: float32, shape: [2, 2, 3]}
      - {dtype: float32, shape: [2, 2, 4]}
      - {dtype: float32, shape: [2, 2, 5]}
    output: reject
  - name: x5_longer
    inputs:
      - {dtype: float32, shape: [2, 2, 3]}
      - {dtype: float32, shape: [2, 2, 4]}
      - {dtype: float32, shape: [2, 2, 5]}
      - {dtype: float32, shape: [2, 2, 3]}
      - {dtype: float32, shape: [2, 2, 4]}
      - {dtype: float32, shape: [3, 2, 5]}
      - {dtype: float32, shape: [2, 2, 3]}
      - {dtype: float32, shape: [2, 2, 4]}
      - {dtype: float32, shape: [2, 2, 5]}
    output: reject
  - name: x5_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [2, 2, 3]}
      - {dtype: float32, shape: [2, 2, 4]}
      - {dtype: float32, shape: [2, 2, 5]}
      - {dtype: float32, shape: [2, 2, 3]}
      - {dtype: float32, shape: [2, 2, 4]}
      - {dtype: float32, shape: [2, 2, 2, 5]}
      - {dtype: float32, shape: [2, 2, 3]}
      - {dtype: float32, shape: [2, 2, 4]}
      - {dtype: float32, shape: [2, 2, 5]}
    output: reject
  - name: x5_with_an_axis_less
    inputs:
      - {dtype: float32, shape: [2, 2, 3]}
      - {dtype: float32, shape: [2, 2, 4]}
      - {dtype: float32, shape: [2, 2, 5]}
      - {dtype: float32, shape: [2, 2, 3]}
      - {dtype: float32, shape: [2, 2, 4]}
      - {dtype: float32, shape: [2, 5]}
      - {dtype: float32, shape: [2, 2, 3]}
      - {dtype: float32, shape: [2, 2, 4]}
      - {dtype: float32, shape: [2, 2, 5]}
    output: reject
