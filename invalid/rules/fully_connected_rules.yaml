# One small change to a valid case each. Written by `python -m tools.invalid`.
op: fully_connected
cases:
  - name: x_longer
    inputs:
      - {dtype: float32, shape: [7, 9]}
      - {dtype: float32, shape: [2, 8]}
      - {dtype: float32, shape: [2]}
    output: reject
  - name: x_shorter
    inputs:
      - {dtype: float32, shape: [7, 7]}
      - {dtype: float32, shape: [2, 8]}
      - {dtype: float32, shape: [2]}
    output: reject
  - name: x_without_axes
    inputs:
      - {dtype: float32, shape: []}
      - {dtype: float32, shape: [2, 8]}
      - {dtype: float32, shape: [2]}
    output: reject
  - name: weights_longer
    inputs:
      - {dtype: float32, shape: [7, 8]}
      - {dtype: float32, shape: [3, 8]}
      - {dtype: float32, shape: [2]}
    output: reject
  - name: weights_longer_2
    inputs:
      - {dtype: float32, shape: [7, 8]}
      - {dtype: float32, shape: [2, 9]}
      - {dtype: float32, shape: [2]}
    output: reject
  - name: weights_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [7, 8]}
      - {dtype: float32, shape: [2, 2, 8]}
      - {dtype: float32, shape: [2]}
    output: reject
  - name: weights_with_an_axis_less
    inputs:
      - {dtype: float32, shape: [7, 8]}
      - {dtype: float32, shape: [8]}
      - {dtype: float32, shape: [2]}
    output: reject
  - name: bias_longer
    inputs:
      - {dtype: float32, shape: [7, 8]}
      - {dtype: float32, shape: [2, 8]}
      - {dtype: float32, shape: [3]}
    output: reject
  - name: bias_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [7, 8]}
      - {dtype: float32, shape: [2, 8]}
      - {dtype: float32, shape: [2, 2]}
    output: reject
  - name: weights_shorter
    inputs:
      - {dtype: float32, shape: [2, 4, 2]}
      - {dtype: float32, shape: [4, 2]}
      - {dtype: float32, shape: [5]}
    output: reject
  - name: bias_shorter
    inputs:
      - {dtype: float32, shape: [2, 4, 2]}
      - {dtype: float32, shape: [5, 2]}
      - {dtype: float32, shape: [4]}
    output: reject
  - name: weights_shorter_2
    inputs:
      - {dtype: float32, shape: [4]}
      - {dtype: float32, shape: [7, 3]}
      - {dtype: float32, shape: [7]}
    output: reject
