# One small change to a valid case each. Written by `python -m tools.invalid`.
op: pack
cases:
  - name: x1_with_an_axis_more
    inputs:
      - {dtype: float32, shape: []}
      - {dtype: float32, shape: [2]}
    output: reject
  - name: axis_one_more
    attrs: {axis: 1}
    inputs:
      - {dtype: float32, shape: []}
      - {dtype: float32, shape: []}
    output: reject
  - name: axis_too_large
    attrs: {axis: 2}
    inputs:
      - {dtype: float32, shape: []}
      - {dtype: float32, shape: []}
    output: reject
  - name: axis_too_negative
    attrs: {axis: -3}
    inputs:
      - {dtype: float32, shape: []}
      - {dtype: float32, shape: []}
    output: reject
  - name: axis_twice_too_negative
    attrs: {axis: -4}
    inputs:
      - {dtype: float32, shape: []}
      - {dtype: float32, shape: []}
    output: reject
  - name: x0_longer
    inputs:
      - {dtype: float32, shape: [3, 3]}
      - {dtype: float32, shape: [2, 3]}
    output: reject
  - name: x0_shorter
    inputs:
      - {dtype: float32, shape: [2, 2]}
      - {dtype: float32, shape: [2, 3]}
    output: reject
  - name: x0_without_axes
    inputs:
      - {dtype: float32, shape: []}
      - {dtype: float32, shape: [2, 3]}
    output: reject
  - name: x1_longer
    inputs:
      - {dtype: float32, shape: [2, 3]}
      - {dtype: float32, shape: [3, 3]}
    output: reject
  - name: x1_shorter
    inputs:
      - {dtype: float32, shape: [2, 3]}
      - {dtype: float32, shape: [2, 2]}
    output: reject
  - name: x1_with_an_axis_less
    inputs:
      - {dtype: float32, shape: [2, 3]}
      - {dtype: float32, shape: [3]}
    output: reject
  - name: x0_without_axes_2
    attrs: {axis: -2}
    inputs:
      - {dtype: float32, shape: []}
      - {dtype: float32, shape: [4]}
    output: reject
  - name: x2_longer
    inputs:
      - {dtype: float32, shape: [2]}
      - {dtype: float32, shape: [2]}
      - {dtype: float32, shape: [3]}
      - {dtype: float32, shape: [2]}
    output: reject
  - name: x2_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [2]}
      - {dtype: float32, shape: [2]}
      - {dtype: float32, shape: [2, 2]}
      - {dtype: float32, shape: [2]}
    output: reject
  - name: x3_longer
    inputs:
      - {dtype: float32, shape: [2]}
      - {dtype: float32, shape: [2]}
      - {dtype: float32, shape: [2]}
      - {dtype: float32, shape: [3]}
    output: reject
  - name: x3_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [2]}
      - {dtype: float32, shape: [2]}
      - {dtype: float32, shape: [2]}
      - {dtype: float32, shape: [2, 2]}
    output: reject
  - name: x2_shorter
    inputs:
      - {dtype: float32, shape: [19]}
      - {dtype: float32, shape: [19]}
      - {dtype: float32, shape: [18]}
      - {dtype: float32, shape: [19]}
    output: reject
  - name: x3_shorter
    inputs:
      - {dtype: float32, shape: [19]}
      - {dtype: float32, shape: [19]}
      - {dtype: float32, shape: [19]}
      - {dtype: float32, shape: [18]}
    output: reject
