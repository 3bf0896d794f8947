# One small change to a valid case each. Written by `python -m tools.invalid`.
op: layer_normalization
cases:
  - name: x_longer
    inputs:
      - {dtype: float32, shape: [20]}
      - {dtype: float32, shape: [19], constant: true}
      - {dtype: float32, shape: [19], constant: true}
    output: reject
  - name: x_shorter
    inputs:
      - {dtype: float32, shape: [18]}
      - {dtype: float32, shape: [19], constant: true}
      - {dtype: float32, shape: [19], constant: true}
    output: reject
  - name: x_without_axes
    inputs:
      - {dtype: float32, shape: []}
      - {dtype: float32, shape: [19], constant: true}
      - {dtype: float32, shape: [19], constant: true}
    output: reject
  - name: gain_longer
    inputs:
      - {dtype: float32, shape: [19]}
      - {dtype: float32, shape: [20], constant: true}
      - {dtype: float32, shape: [19], constant: true}
    output: reject
  - name: gain_shorter
    inputs:
      - {dtype: float32, shape: [19]}
      - {dtype: float32, shape: [18], constant: true}
      - {dtype: float32, shape: [19], constant: true}
    output: reject
  - name: gain_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [19]}
      - {dtype: float32, shape: [2, 19], constant: true}
      - {dtype: float32, shape: [19], constant: true}
    output: reject
  - name: bias_longer
    inputs:
      - {dtype: float32, shape: [19]}
      - {dtype: float32, shape: [19], constant: true}
      - {dtype: float32, shape: [20], constant: true}
    output: reject
  - name: bias_shorter
    inputs:
      - {dtype: float32, shape: [19]}
      - {dtype: float32, shape: [19], constant: true}
      - {dtype: float32, shape: [18], constant: true}
    output: reject
  - name: bias_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [19]}
      - {dtype: float32, shape: [19], constant: true}
      - {dtype: float32, shape: [2, 19], constant: true}
    output: reject
  - name: axis_too_large
    attrs: {axis: 1}
    inputs:
      - {dtype: float32, shape: [19]}
      - {dtype: float32, shape: [19], constant: true}
      - {dtype: float32, shape: [19], constant: true}
    output: reject
  - name: axis_too_negative
    attrs: {axis: -2}
    inputs:
      - {dtype: float32, shape: [19]}
      - {dtype: float32, shape: [19], constant: true}
      - {dtype: float32, shape: [19], constant: true}
    output: reject
  - name: axis_twice_too_negative
    attrs: {axis: -2}
    inputs:
      - {dtype: float32, shape: [19]}
      - {dtype: float32, shape: [19], constant: true}
      - {dtype: float32, shape: [19], constant: true}
    output: reject
  - name: axis_one_more
    attrs: {axis: 0, epsilon: 1e-06}
    inputs:
      - {dtype: float32, shape: [4, 3, 7]}
      - {dtype: float32, shape: [7], constant: true}
      - {dtype: float32, shape: [7], constant: true}
    output: reject
  - name: gain_with_an_axis_less
    attrs: {axis: 0}
    inputs:
      - {dtype: float32, shape: [4, 2, 2]}
      - {dtype: float32, shape: [2, 2], constant: true}
      - {dtype: float32, shape: [4, 2, 2], constant: true}
    output: reject
  - name: bias_with_an_axis_less
    attrs: {axis: 0}
    inputs:
      - {dtype: float32, shape: [4, 2, 2]}
      - {dtype: float32, shape: [4, 2, 2], constant: true}
      - {dtype: float32, shape: [2, 2], constant: true}
    output: reject
  - name: axis_one_more_2
    attrs: {axis: 1}
    inputs:
      - {dtype: float32, shape: [3]}
      - {dtype: float32, shape: [3], constant: true}
      - {dtype: float32, shape: [3], constant: true}
    output: reject
