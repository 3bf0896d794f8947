# One small change to a valid case each. Written by `python -m tools.invalid`.
op: rms_normalization
cases:
  - name: x_longer
    inputs:
      - {dtype: float32, shape: [3]}
      - {dtype: float32, shape: [2], constant: true}
    output: reject
  - name: x_without_axes
    inputs:
      - {dtype: float32, shape: []}
      - {dtype: float32, shape: [2], constant: true}
    output: reject
  - name: gain_longer
    inputs:
      - {dtype: float32, shape: [2]}
      - {dtype: float32, shape: [3], constant: true}
    output: reject
  - name: gain_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [2]}
      - {dtype: float32, shape: [2, 2], constant: true}
    output: reject
  - name: axis_too_large
    attrs: {axis: 1}
    inputs:
      - {dtype: float32, shape: [2]}
      - {dtype: float32, shape: [2], constant: true}
    output: reject
  - name: axis_too_negative
    attrs: {axis: -2}
    inputs:
      - {dtype: float32, shape: [2]}
      - {dtype: float32, shape: [2], constant: true}
    output: reject
  - name: axis_twice_too_negative
    attrs: {axis: -2}
    inputs:
      - {dtype: float32, shape: [2]}
      - {dtype: float32, shape: [2], constant: true}
    output: reject
  - name: x_shorter
    inputs:
      - {dtype: float32, shape: [31]}
      - {dtype: float32, shape: [32], constant: true}
    output: reject
  - name: gain_shorter
    inputs:
      - {dtype: float32, shape: [32]}
      - {dtype: float32, shape: [31], constant: true}
    output: reject
  - name: axis_one_more
    attrs: {axis: 0}
    inputs:
      - {dtype: float32, shape: [2, 5, 2, 2]}
      - {dtype: float32, shape: [2], constant: true}
    output: reject
  - name: axis_one_more_2
    attrs: {axis: 1}
    inputs:
      - {dtype: float32, shape: [7]}
      - {dtype: float32, shape: [7], constant: true}
    output: reject
  - name: gain_with_an_axis_less
    attrs: {axis: 0}
    inputs:
      - {dtype: float32, shape: [3, 5, 2, 2]}
      - {dtype: float32, shape: [5, 2, 2], constant: true}
    output: reject
