# One small change to a valid case each. Written by `python -m tools.invalid`.
op: gru
cases:
  - name: x_longer
    inputs:
      - {dtype: float32, shape: [2, 3, 3]}
      - {dtype: float32, shape: [1, 15, 3], constant: true}
      - {dtype: float32, shape: [1, 15, 5], constant: true}
      - {dtype: float32, shape: [1, 30], constant: true}
      - {dtype: float32, shape: [1, 2, 5]}
    output: reject
  - name: x_shorter
    inputs:
      - {dtype: float32, shape: [2, 2, 2]}
      - {dtype: float32, shape: [1, 15, 3], constant: true}
      - {dtype: float32, shape: [1, 15, 5], constant: true}
      - {dtype: float32, shape: [1, 30], constant: true}
      - {dtype: float32, shape: [1, 2, 5]}
    output: reject
  - name: x_without_axes
    inputs:
      - {dtype: float32, shape: []}
      - {dtype: float32, shape: [1, 15, 3], constant: true}
      - {dtype: float32, shape: [1, 15, 5], constant: true}
      - {dtype: float32, shape: [1, 30], constant: true}
      - {dtype: float32, shape: [1, 2, 5]}
    output: reject
  - name: weights_longer
    inputs:
      - {dtype: float32, shape: [2, 2, 3]}
      - {dtype: float32, shape: [2, 15, 3], constant: true}
      - {dtype: float32, shape: [1, 15, 5], constant: true}
      - {dtype: float32, shape: [1, 30], constant: true}
      - {dtype: float32, shape: [1, 2, 5]}
    output: reject
  - name: weights_shorter
    inputs:
      - {dtype: float32, shape: [2, 2, 3]}
      - {dtype: float32, shape: [1, 14, 3], constant: true}
      - {dtype: float32, shape: [1, 15, 5], constant: true}
      - {dtype: float32, shape: [1, 30], constant: true}
      - {dtype: float32, shape: [1, 2, 5]}
    output: reject
  - name: weights_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [2, 2, 3]}
      - {dtype: float32, shape: [2, 1, 15, 3], constant: true}
      - {dtype: float32, shape: [1, 15, 5], constant: true}
      - {dtype: float32, shape: [1, 30], constant: true}
      - {dtype: float32, shape: [1, 2, 5]}
    output: reject
  - name: recurrent_longer
    inputs:
      - {dtype: float32, shape: [2, 2, 3]}
      - {dtype: float32, shape: [1, 15, 3], constant: true}
      - {dtype: float32, shape: [2, 15, 5], constant: true}
      - {dtype: float32, shape: [1, 30], constant: true}
      - {dtype: float32, shape: [1, 2, 5]}
    output: reject
  - name: recurrent_shorter
    inputs:
      - {dtype: float32, shape: [2, 2, 3]}
      - {dtype: float32, shape: [1, 15, 3], constant: true}
      - {dtype: float32, shape: [1, 14, 5], constant: true}
      - {dtype: float32, shape: [1, 30], constant: true}
      - {dtype: float32, shape: [1, 2, 5]}
    output: reject
  - name: recurrent_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [2, 2, 3]}
      - {dtype: float32, shape: [1, 15, 3], constant: true}
      - {dtype: float32, shape: [2, 1, 15, 5], constant: true}
      - {dtype: float32, shape: [1, 30], constant: true}
      - {dtype: float32, shape: [1, 2, 5]}
    output: reject
  - name: bias_longer
    inputs:
      - {dtype: float32, shape: [2, 2, 3]}
      - {dtype: float32, shape: [1, 15, 3], constant: true}
      - {dtype: float32, shape: [1, 15, 5], constant: true}
      - {dtype: float32, shape: [2, 30], constant: true}
      - {dtype: float32, shape: [1, 2, 5]}
    output: reject
  - name: bias_shorter
    inputs:
      - {dtype: float32, shape: [2, 2, 3]}
      - {dtype: float32, shape: [1, 15, 3], constant: true}
      - {dtype: float32, shape: [1, 15, 5], constant: true}
      - {dtype: float32, shape: [1, 29], constant: true}
      - {dtype: float32, shape: [1, 2, 5]}
    output: reject
  - name: bias_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [2, 2, 3]}
      - {dtype: float32, shape: [1, 15, 3], constant: true}
      - {dtype: float32, shape: [1, 15, 5], constant: true}
      - {dtype: float32, shape: [2, 1, 30], constant: true}
      - {dtype: float32, shape: [1, 2, 5]}
    output: reject
  - name: hidden_longer
    inputs:
      - {dtype: float32, shape: [2, 2, 3]}
      - {dtype: float32, shape: [1, 15, 3], constant: true}
      - {dtype: float32, shape: [1, 15, 5], constant: true}
      - {dtype: float32, shape: [1, 30], constant: true}
      - {dtype: float32, shape: [2, 2, 5]}
    output: reject
  - name: hidden_shorter
    inputs:
      - {dtype: float32, shape: [2, 2, 3]}
      - {dtype: float32, shape: [1, 15, 3], constant: true}
      - {dtype: float32, shape: [1, 15, 5], constant: true}
      - {dtype: float32, shape: [1, 30], constant: true}
      - {dtype: float32, shape: [1, 2, 4]}
    output: reject
  - name: hidden_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [2, 2, 3]}
      - {dtype: float32, shape: [1, 15, 3], constant: true}
      - {dtype: float32, shape: [1, 15, 5], constant: true}
      - {dtype: float32, shape: [1, 30], constant: true}
      - {dtype: float32, shape: [2, 1, 2, 5]}
    output: reject
  - name: weights_with_an_axis_less
    attrs: {direction: bidirectional}
    inputs:
      - {dtype: float32, shape: [2, 2, 5]}
      - {dtype: float32, shape: [9, 5], constant: true}
      - {dtype: float32, shape: [2, 9, 3], constant: true}
      - {dtype: float32, shape: [2, 18], constant: true}
      - {dtype: float32, shape: [2, 2, 3]}
    output: reject
  - name: recurrent_with_an_axis_less
    attrs: {direction: bidirectional}
    inputs:
      - {dtype: float32, shape: [2, 2, 5]}
      - {dtype: float32, shape: [2, 9, 5], constant: true}
      - {dtype: float32, shape: [9, 3], constant: true}
      - {dtype: float32, shape: [2, 18], constant: true}
      - {dtype: float32, shape: [2, 2, 3]}
    output: reject
  - name: bias_with_an_axis_less
    attrs: {direction: bidirectional}
    inputs:
      - {dtype: float32, shape: [2, 2, 5]}
      - {dtype: float32, shape: [2, 9, 5], constant: true}
      - {dtype: float32, shape: [2, 9, 3], constant: true}
      - {dtype: float32, shape: [18], constant: true}
      - {dtype: float32, shape: [2, 2, 3]}
    output: reject
  - name: hidden_with_an_axis_less
    attrs: {direction: bidirectional}
    inputs:
      - {dtype: float32, shape: [2, 2, 5]}
      - {dtype: float32, shape: [2, 9, 5], constant: true}
      - {dtype: float32, shape: [2, 9, 3], constant: true}
      - {dtype: float32, shape: [2, 18], constant: true}
      - {dtype: float32, shape: [2, 3]}
    output: reject
