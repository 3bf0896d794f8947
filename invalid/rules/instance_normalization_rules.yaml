# One small change to a valid case each. Written by `python -m tools.invalid`.
op: instance_normalization
cases:
  - name: x_longer
    inputs:
      - {dtype: float32, shape: [4, 3, 7, 2]}
      - {dtype: float32, shape: [2], constant: true}
      - {dtype: float32, shape: [2], constant: true}
    output: reject
  - name: x_without_axes
    inputs:
      - {dtype: float32, shape: []}
      - {dtype: float32, shape: [2], constant: true}
      - {dtype: float32, shape: [2], constant: true}
    output: reject
  - name: gain_longer
    inputs:
      - {dtype: float32, shape: [4, 2, 7, 2]}
      - {dtype: float32, shape: [3], constant: true}
      - {dtype: float32, shape: [2], constant: true}
    output: reject
  - name: gain_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [4, 2, 7, 2]}
      - {dtype: float32, shape: [2, 2], constant: true}
      - {dtype: float32, shape: [2], constant: true}
    output: reject
  - name: bias_longer
    inputs:
      - {dtype: float32, shape: [4, 2, 7, 2]}
      - {dtype: float32, shape: [2], constant: true}
      - {dtype: float32, shape: [3], constant: true}
    output: reject
  - name: bias_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [4, 2, 7, 2]}
      - {dtype: float32, shape: [2], constant: true}
      - {dtype: float32, shape: [2, 2], constant: true}
    output: reject
  - name: x_shorter
    inputs:
      - {dtype: float32, shape: [8, 2, 6]}
      - {dtype: float32, shape: [3], constant: true}
      - {dtype: float32, shape: [3], constant: true}
    output: reject
  - name: gain_shorter
    inputs:
      - {dtype: float32, shape: [8, 3, 6]}
      - {dtype: float32, shape: [2], constant: true}
      - {dtype: float32, shape: [3], constant: true}
    output: reject
  - name: bias_shorter
    inputs:
      - {dtype: float32, shape: [8, 3, 6]}
      - {dtype: float32, shape: [3], constant: true}
      - {dtype: float32, shape: [2], constant: true}
    output: reject
