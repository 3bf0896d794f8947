# One small change to a valid case each. Written by `python -m tools.invalid`.
op: batch_normalization
cases:
  - name: x_longer
    inputs:
      - {dtype: float32, shape: [2, 6, 8]}
      - {dtype: float32, shape: [5], constant: true}
      - {dtype: float32, shape: [5], constant: true}
      - {dtype: float32, shape: [5], constant: true}
      - {dtype: float32, shape: [5], constant: true}
    output: reject
  - name: x_shorter
    inputs:
      - {dtype: float32, shape: [2, 4, 8]}
      - {dtype: float32, shape: [5], constant: true}
      - {dtype: float32, shape: [5], constant: true}
      - {dtype: float32, shape: [5], constant: true}
      - {dtype: float32, shape: [5], constant: true}
    output: reject
  - name: x_without_axes
    inputs:
      - {dtype: float32, shape: []}
      - {dtype: float32, shape: [5], constant: true}
      - {dtype: float32, shape: [5], constant: true}
      - {dtype: float32, shape: [5], constant: true}
      - {dtype: float32, shape: [5], constant: true}
    output: reject
  - name: gain_longer
    inputs:
      - {dtype: float32, shape: [2, 5, 8]}
      - {dtype: float32, shape: [6], constant: true}
      - {dtype: float32, shape: [5], constant: true}
      - {dtype: float32, shape: [5], constant: true}
      - {dtype: float32, shape: [5], constant: true}
    output: reject
  - name: gain_shorter
    inputs:
      - {dtype: float32, shape: [2, 5, 8]}
      - {dtype: float32, shape: [4], constant: true}
      - {dtype: float32, shape: [5], constant: true}
      - {dtype: float32, shape: [5], constant: true}
      - {dtype: float32, shape: [5], constant: true}
    output: reject
  - name: gain_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [2, 5, 8]}
      - {dtype: float32, shape: [2, 5], constant: true}
      - {dtype: float32, shape: [5], constant: true}
      - {dtype: float32, shape: [5], constant: true}
      - {dtype: float32, shape: [5], constant: true}
    output: reject
  - name: bias_longer
    inputs:
      - {dtype: float32, shape: [2, 5, 8]}
      - {dtype: float32, shape: [5], constant: true}
      - {dtype: float32, shape: [6], constant: true}
      - {dtype: float32, shape: [5], constant: true}
      - {dtype: float32, shape: [5], constant: true}
    output: reject
  - name: bias_shorter
    inputs:
      - {dtype: float32, shape: [2, 5, 8]}
      - {dtype: float32, shape: [5], constant: true}
      - {dtype: float32, shape: [4], constant: true}
      - {dtype: float32, shape: [5], constant: true}
      - {dtype: float32, shape: [5], constant: true}
    output: reject
  - name: bias_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [2, 5, 8]}
      - {dtype: float32, shape: [5], constant: true}
      - {dtype: float32, shape: [2, 5], constant: true}
      - {dtype: float32, shape: [5], constant: true}
      - {dtype: float32, shape: [5], constant: true}
    output: reject
  - name: mean_longer
    inputs:
      - {dtype: float32, shape: [2, 5, 8]}
      - {dtype: float32, shape: [5], constant: true}
      - {dtype: float32, shape: [5], constant: true}
      - {dtype: float32, shape: [6], constant: true}
      - {dtype: float32, shape: [5], constant: true}
    output: reject
  - name: mean_shorter
    inputs:
      - {dtype: float32, shape: [2, 5, 8]}
      - {dtype: float32, shape: [5], constant: true}
      - {dtype: float32, shape: [5], constant: true}
      - {dtype: float32, shape: [4], constant: true}
      - {dtype: float32, shape: [5], constant: true}
    output: reject
  - name: mean_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [2, 5, 8]}
      - {dtype: float32, shape: [5], constant: true}
      - {dtype: float32, shape: [5], constant: true}
      - {dtype: float32, shape: [2, 5], constant: true}
      - {dtype: float32, shape: [5], constant: true}
    output: reject
  - name: variance_longer
    inputs:
      - {dtype: float32, shape: [2, 5, 8]}
      - {dtype: float32, shape: [5], constant: true}
      - {dtype: float32, shape: [5], constant: true}
      - {dtype: float32, shape: [5], constant: true}
      - {dtype: float32, shape: [6], constant: true}
    output: reject
  - name: variance_shorter
    inputs:
      - {dtype: float32, shape: [2, 5, 8]}
      - {dtype: float32, shape: [5], constant: true}
      - {dtype: float32, shape: [5], constant: true}
      - {dtype: float32, shape: [5], constant: true}
      - {dtype: float32, shape: [4], constant: true}
    output: reject
  - name: variance_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [2, 5, 8]}
      - {dtype: float32, shape: [5], constant: true}
      - {dtype: float32, shape: [5], constant: true}
      - {dtype: float32, shape: [5], constant: true}
      - {dtype: float32, shape: [2, 5], constant: true}
    output: reject
