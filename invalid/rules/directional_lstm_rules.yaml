# One small change to a valid case each. Written by `python -m tools.invalid`.
op: directional_lstm
cases:
  - name: x_longer
    inputs:
      - {dtype: float32, shape: [3, 5, 3]}
      - {dtype: float32, shape: [1, 16, 3], constant: true}
      - {dtype: float32, shape: [1, 16, 4], constant: true}
      - {dtype: float32, shape: [1, 32], constant: true}
      - {dtype: float32, shape: [1, 4, 4]}
      - {dtype: float32, shape: [1, 4, 4]}
    output: reject
  - name: x_shorter
    inputs:
      - {dtype: float32, shape: [3, 3, 3]}
      - {dtype: float32, shape: [1, 16, 3], constant: true}
      - {dtype: float32, shape: [1, 16, 4], constant: true}
      - {dtype: float32, shape: [1, 32], constant: true}
      - {dtype: float32, shape: [1, 4, 4]}
      - {dtype: float32, shape: [1, 4, 4]}
    output: reject
  - name: x_without_axes
    inputs:
      - {dtype: float32, shape: []}
      - {dtype: float32, shape: [1, 16, 3], constant: true}
      - {dtype: float32, shape: [1, 16, 4], constant: true}
      - {dtype: float32, shape: [1, 32], constant: true}
      - {dtype: float32, shape: [1, 4, 4]}
      - {dtype: float32, shape: [1, 4, 4]}
    output: reject
  - name: weights_longer
    inputs:
      - {dtype: float32, shape: [3, 4, 3]}
      - {dtype: float32, shape: [2, 16, 3], constant: true}
      - {dtype: float32, shape: [1, 16, 4], constant: true}
      - {dtype: float32, shape: [1, 32], constant: true}
      - {dtype: float32, shape: [1, 4, 4]}
      - {dtype: float32, shape: [1, 4, 4]}
    output: reject
  - name: weights_shorter
    inputs:
      - {dtype: float32, shape: [3, 4, 3]}
      - {dtype: float32, shape: [1, 15, 3], constant: true}
      - {dtype: float32, shape: [1, 16, 4], constant: true}
      - {dtype: float32, shape: [1, 32], constant: true}
      - {dtype: float32, shape: [1, 4, 4]}
      - {dtype: float32, shape: [1, 4, 4]}
    output: reject
  - name: weights_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [3, 4, 3]}
      - {dtype: float32, shape: [2, 1, 16, 3], constant: true}
      - {dtype: float32, shape: [1, 16, 4], constant: true}
      - {dtype: float32, shape: [1, 32], constant: true}
      - {dtype: float32, shape: [1, 4, 4]}
      - {dtype: float32, shape: [1, 4, 4]}
    output: reject
  - name: recurrent_longer
    inputs:
      - {dtype: float32, shape: [3, 4, 3]}
      - {dtype: float32, shape: [1, 16, 3], constant: true}
      - {dtype: float32, shape: [2, 16, 4], constant: true}
      - {dtype: float32, shape: [1, 32], constant: true}
      - {dtype: float32, shape: [1, 4, 4]}
      - {dtype: float32, shape: [1, 4, 4]}
    output: reject
  - name: recurrent_shorter
    inputs:
      - {dtype: float32, shape: [3, 4, 3]}
      - {dtype: float32, shape: [1, 16, 3], constant: true}
      - {dtype: float32, shape: [1, 15, 4], constant: true}
      - {dtype: float32, shape: [1, 32], constant: true}
      - {dtype: float32, shape: [1, 4, 4]}
      - {dtype: float32, shape: [1, 4, 4]}
    output: reject
  - name: recurrent_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [3, 4, 3]}
      - {dtype: float32, shape: [1, 16, 3], constant: true}
      - {dtype: float32, shape: [2, 1, 16, 4], constant: true}
      - {dtype: float32, shape: [1, 32], constant: true}
      - {dtype: float32, shape: [1, 4, 4]}
      - {dtype: float32, shape: [1, 4, 4]}
    output: reject
  - name: bias_longer
    inputs:
      - {dtype: float32, shape: [3, 4, 3]}
      - {dtype: float32, shape: [1, 16, 3], constant: true}
      - {dtype: float32, shape: [1, 16, 4], constant: true}
      - {dtype: float32, shape: [2, 32], constant: true}
      - {dtype: float32, shape: [1, 4, 4]}
      - {dtype: float32, shape: [1, 4, 4]}
    output: reject
  - name: bias_shorter
    inputs:
      - {dtype: float32, shape: [3, 4, 3]}
      - {dtype: float32, shape: [1, 16, 3], constant: true}
      - {dtype: float32, shape: [1, 16, 4], constant: true}
      - {dtype: float32, shape: [1, 31], constant: true}
      - {dtype: float32, shape: [1, 4, 4]}
      - {dtype: float32, shape: [1, 4, 4]}
    output: reject
  - name: bias_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [3, 4, 3]}
      - {dtype: float32, shape: [1, 16, 3], constant: true}
      - {dtype: float32, shape: [1, 16, 4], constant: true}
      - {dtype: float32, shape: [2, 1, 32], constant: true}
      - {dtype: float32, shape: [1, 4, 4]}
      - {dtype: float32, shape: [1, 4, 4]}
    output: reject
  - name: hidden_longer
    inputs:
      - {dtype: float32, shape: [3, 4, 3]}
      - {dtype: float32, shape: [1, 16, 3], constant: true}
      - {dtype: float32, shape: [1, 16, 4], constant: true}
      - {dtype: float32, shape: [1, 32], constant: true}
      - {dtype: float32, shape: [2, 4, 4]}
      - {dtype: float32, shape: [1, 4, 4]}
    output: reject
  - name: hidden_shorter
    inputs:
      - {dtype: float32, shape: [3, 4, 3]}
      - {dtype: float32, shape: [1, 16, 3], constant: true}
      - {dtype: float32, shape: [1, 16, 4], constant: true}
      - {dtype: float32, shape: [1, 32], constant: true}
      - {dtype: float32, shape: [1, 3, 4]}
      - {dtype: float32, shape: [1, 4, 4]}
    output: reject
  - name: hidden_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [3, 4, 3]}
      - {dtype: float32, shape: [1, 16, 3], constant: true}
      - {dtype: float32, shape: [1, 16, 4], constant: true}
      - {dtype: float32, shape: [1, 32], constant: true}
      - {dtype: float32, shape: [2, 1, 4, 4]}
      - {dtype: float32, shape: [1, 4, 4]}
    output: reject
  - name: cell_longer
    inputs:
      - {dtype: float32, shape: [3, 4, 3]}
      - {dtype: float32, shape: [1, 16, 3], constant: true}
      - {dtype: float32, shape: [1, 16, 4], constant: true}
      - {dtype: float32, shape: [1, 32], constant: true}
      - {dtype: float32, shape: [1, 4, 4]}
      - {dtype: float32, shape: [2, 4, 4]}
    output: reject
  - name: cell_shorter
    inputs:
      - {dtype: float32, shape: [3, 4, 3]}
      - {dtype: float32, shape: [1, 16, 3], constant: true}
      - {dtype: float32, shape: [1, 16, 4], constant: true}
      - {dtype: float32, shape: [1, 32], constant: true}
      - {dtype: float32, shape: [1, 4, 4]}
      - {dtype: float32, shape: [1, 3, 4]}
    output: reject
  - name: cell_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [3, 4, 3]}
      - {dtype: float32, shape: [1, 16, 3], constant: true}
      - {dtype: float32, shape: [1, 16, 4], constant: true}
      - {dtype: float32, shape: [1, 32], constant: true}
      - {dtype: float32, shape: [1, 4, 4]}
      - {dtype: float32, shape: [2, 1, 4, 4]}
    output: reject
