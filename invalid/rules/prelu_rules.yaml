# One small change to a valid case each. Written by `python -m tools.invalid`.
op: prelu
cases:
  - name: alpha_with_an_axis_more
    inputs:
      - {dtype: float32, shape: []}
      - {dtype: float32, shape: [2], constant: true}
    output: reject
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
  - name: alpha_longer
    inputs:
      - {dtype: float32, shape: [2]}
      - {dtype: float32, shape: [3], constant: true}
    output: reject
  - name: alpha_with_an_axis_more_2
    inputs:
      - {dtype: float32, shape: [4]}
      - {dtype: float32, shape: [2], constant: true}
    output: reject
  - name: x_shorter
    inputs:
      - {dtype: float32, shape: [3]}
      - {dtype: float32, shape: [4], constant: true}
    output: reject
  - name: alpha_shorter
    inputs:
      - {dtype: float32, shape: [4]}
      - {dtype: float32, shape: [3], constant: true}
    output: reject
