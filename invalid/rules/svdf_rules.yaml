# One small change to a valid case each. Written by `python -m tools.invalid`.
op: svdf
cases:
  - name: x_longer
    inputs:
      - {dtype: float32, shape: [8, 7]}
      - {dtype: float32, shape: [1, 7], constant: true}
      - {dtype: float32, shape: [1, 4], constant: true}
      - {dtype: float32, shape: [1], constant: true}
      - {dtype: float32, shape: [7, 4]}
    output: reject
  - name: x_shorter
    inputs:
      - {dtype: float32, shape: [6, 7]}
      - {dtype: float32, shape: [1, 7], constant: true}
      - {dtype: float32, shape: [1, 4], constant: true}
      - {dtype: float32, shape: [1], constant: true}
      - {dtype: float32, shape: [7, 4]}
    output: reject
  - name: x_without_axes
    inputs:
      - {dtype: float32, shape: []}
      - {dtype: float32, shape: [1, 7], constant: true}
      - {dtype: float32, shape: [1, 4], constant: true}
      - {dtype: float32, shape: [1], constant: true}
      - {dtype: float32, shape: [7, 4]}
    output: reject
  - name: feature_weights_longer
    inputs:
      - {dtype: float32, shape: [7, 7]}
      - {dtype: float32, shape: [2, 7], constant: true}
      - {dtype: float32, shape: [1, 4], constant: true}
      - {dtype: float32, shape: [1], constant: true}
      - {dtype: float32, shape: [7, 4]}
    output: reject
  - name: feature_weights_shorter
    inputs:
      - {dtype: float32, shape: [7, 7]}
      - {dtype: float32, shape: [1, 6], constant: true}
      - {dtype: float32, shape: [1, 4], constant: true}
      - {dtype: float32, shape: [1], constant: true}
      - {dtype: float32, shape: [7, 4]}
    output: reject
  - name: feature_weights_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [7, 7]}
      - {dtype: float32, shape: [2, 1, 7], constant: true}
      - {dtype: float32, shape: [1, 4], constant: true}
      - {dtype: float32, shape: [1], constant: true}
      - {dtype: float32, shape: [7, 4]}
    output: reject
  - name: time_weights_longer
    inputs:
      - {dtype: float32, shape: [7, 7]}
      - {dtype: float32, shape: [1, 7], constant: true}
      - {dtype: float32, shape: [2, 4], constant: true}
      - {dtype: float32, shape: [1], constant: true}
      - {dtype: float32, shape: [7, 4]}
    output: reject
  - name: time_weights_shorter
    inputs:
      - {dtype: float32, shape: [7, 7]}
      - {dtype: float32, shape: [1, 7], constant: true}
      - {dtype: float32, shape: [1, 3], constant: true}
      - {dtype: float32, shape: [1], constant: true}
      - {dtype: float32, shape: [7, 4]}
    output: reject
  - name: time_weights_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [7, 7]}
      - {dtype: float32, shape: [1, 7], constant: true}
      - {dtype: float32, shape: [2, 1, 4], constant: true}
      - {dtype: float32, shape: [1], constant: true}
      - {dtype: float32, shape: [7, 4]}
    output: reject
  - name: bias_longer
    inputs:
      - {dtype: float32, shape: [7, 7]}
      - {dtype: float32, shape: [1, 7], constant: true}
      - {dtype: float32, shape: [1, 4], constant: true}
      - {dtype: float32, shape: [2], constant: true}
      - {dtype: float32, shape: [7, 4]}
    output: reject
  - name: bias_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [7, 7]}
      - {dtype: float32, shape: [1, 7], constant: true}
      - {dtype: float32, shape: [1, 4], constant: true}
      - {dtype: float32, shape: [2, 1], constant: true}
      - {dtype: float32, shape: [7, 4]}
    output: reject
  - name: state_longer
    inputs:
      - {dtype: float32, shape: [7, 7]}
      - {dtype: float32, shape: [1, 7], constant: true}
      - {dtype: float32, shape: [1, 4], constant: true}
      - {dtype: float32, shape: [1], constant: true}
      - {dtype: float32, shape: [8, 4]}
    output: reject
  - name: state_shorter
    inputs:
      - {dtype: float32, shape: [7, 7]}
      - {dtype: float32, shape: [1, 7], constant: true}
      - {dtype: float32, shape: [1, 4], constant: true}
      - {dtype: float32, shape: [1], constant: true}
      - {dtype: float32, shape: [6, 4]}
    output: reject
  - name: state_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [7, 7]}
      - {dtype: float32, shape: [1, 7], constant: true}
      - {dtype: float32, shape: [1, 4], constant: true}
      - {dtype: float32, shape: [1], constant: true}
      - {dtype: float32, shape: [2, 7, 4]}
    output: reject
  - name: state_with_an_axis_less
    inputs:
      - {dtype: float32, shape: [7, 7]}
      - {dtype: float32, shape: [1, 7], constant: true}
      - {dtype: float32, shape: [1, 4], constant: true}
      - {dtype: float32, shape: [1], constant: true}
      - {dtype: float32, shape: [4]}
    output: reject
  - name: rank_one_more
    attrs: {rank: 2}
    inputs:
      - {dtype: float32, shape: [7, 7]}
      - {dtype: float32, shape: [1, 7], constant: true}
      - {dtype: float32, shape: [1, 4], constant: true}
      - {dtype: float32, shape: [1], constant: true}
      - {dtype: float32, shape: [7, 4]}
    output: reject
  - name: rank_too_large
    attrs: {rank: 8}
    inputs:
      - {dtype: float32, shape: [7, 7]}
      - {dtype: float32, shape: [1, 7], constant: true}
      - {dtype: float32, shape: [1, 4], constant: true}
      - {dtype: float32, shape: [1], constant: true}
      - {dtype: float32, shape: [7, 4]}
    output: reject
  - name: feature_weights_with_an_axis_less
    inputs:
      - {dtype: float32, shape: [6, 6]}
      - {dtype: float32, shape: [6], constant: true}
      - {dtype: float32, shape: [2, 1], constant: true}
      - {dtype: float32, shape: [2], constant: true}
      - {dtype: float32, shape: [6, 2]}
    output: reject
  - name: time_weights_with_an_axis_less
    inputs:
      - {dtype: float32, shape: [6, 6]}
      - {dtype: float32, shape: [2, 6], constant: true}
      - {dtype: float32, shape: [1], constant: true}
      - {dtype: float32, shape: [2], constant: true}
      - {dtype: float32, shape: [6, 2]}
    output: reject
  - name: rank_one_more_2
    attrs: {rank: 2}
    inputs:
      - {dtype: float32, shape: [6, 6]}
      - {dtype: float32, shape: [2, 6], constant: true}
      - {dtype: float32, shape: [2, 1], constant: true}
      - {dtype: float32, shape: [2], constant: true}
      - {dtype: float32, shape: [6, 2]}
    output: reject
  - name: bias_shorter
    inputs:
      - {dtype: float32, shape: [4, 2]}
      - {dtype: float32, shape: [4, 2], constant: true}
      - {dtype: float32, shape: [4, 4], constant: true}
      - {dtype: float32, shape: [3], constant: true}
      - {dtype: float32, shape: [4, 16]}
    output: reject
  - name: rank_too_large_2
    attrs: {rank: 3}
    inputs:
      - {dtype: float32, shape: [2, 2]}
      - {dtype: float32, shape: [3, 2], constant: true}
      - {dtype: float32, shape: [3, 15], constant: true}
      - {dtype: float32, shape: [3], constant: true}
      - {dtype: float32, shape: [2, 45]}
    output: reject
  - name: feature_weights_longer_2
    attrs: {rank: 4}
    inputs:
      - {dtype: float32, shape: [3, 4]}
      - {dtype: float32, shape: [13, 4], constant: true}
      - {dtype: float32, shape: [12, 2], constant: true}
      - {dtype: float32, shape: [3], constant: true}
      - {dtype: float32, shape: [3, 24]}
    output: reject
  - name: feature_weights_shorter_2
    attrs: {rank: 4}
    inputs:
      - {dtype: float32, shape: [3, 4]}
      - {dtype: float32, shape: [11, 4], constant: true}
      - {dtype: float32, shape: [12, 2], constant: true}
      - {dtype: float32, shape: [3], constant: true}
      - {dtype: float32, shape: [3, 24]}
    output: reject
