# One small change to a valid case each. Written by `python -m tools.invalid`.
op: matmul_nbits
cases:
  - name: x_longer
    inputs:
      - {dtype: float32, shape: [4]}
      - {dtype: uint8, shape: [9, 3], constant: true}
      - {dtype: float32, shape: [9, 1], constant: true}
    output: reject
  - name: x_shorter
    inputs:
      - {dtype: float32, shape: [2]}
      - {dtype: uint8, shape: [9, 3], constant: true}
      - {dtype: float32, shape: [9, 1], constant: true}
    output: reject
  - name: x_without_axes
    inputs:
      - {dtype: float32, shape: []}
      - {dtype: uint8, shape: [9, 3], constant: true}
      - {dtype: float32, shape: [9, 1], constant: true}
    output: reject
  - name: weights_longer
    inputs:
      - {dtype: float32, shape: [3]}
      - {dtype: uint8, shape: [10, 3], constant: true}
      - {dtype: float32, shape: [9, 1], constant: true}
    output: reject
  - name: weights_shorter
    inputs:
      - {dtype: float32, shape: [3]}
      - {dtype: uint8, shape: [8, 3], constant: true}
      - {dtype: float32, shape: [9, 1], constant: true}
    output: reject
  - name: weights_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [3]}
      - {dtype: uint8, shape: [2, 9, 3], constant: true}
      - {dtype: float32, shape: [9, 1], constant: true}
    output: reject
  - name: weights_with_an_axis_less
    inputs:
      - {dtype: float32, shape: [3]}
      - {dtype: uint8, shape: [3], constant: true}
      - {dtype: float32, shape: [9, 1], constant: true}
    output: reject
  - name: scales_longer
    inputs:
      - {dtype: float32, shape: [3]}
      - {dtype: uint8, shape: [9, 3], constant: true}
      - {dtype: float32, shape: [10, 1], constant: true}
    output: reject
  - name: scales_shorter
    inputs:
      - {dtype: float32, shape: [3]}
      - {dtype: uint8, shape: [9, 3], constant: true}
      - {dtype: float32, shape: [8, 1], constant: true}
    output: reject
  - name: scales_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [3]}
      - {dtype: uint8, shape: [9, 3], constant: true}
      - {dtype: float32, shape: [2, 9, 1], constant: true}
    output: reject
  - name: scales_with_an_axis_less
    inputs:
      - {dtype: float32, shape: [3]}
      - {dtype: uint8, shape: [9, 3], constant: true}
      - {dtype: float32, shape: [1], constant: true}
    output: reject
  - name: bias_longer
    inputs:
      - {dtype: float32, shape: [2]}
      - {dtype: uint8, shape: [34, 2], constant: true}
      - {dtype: float32, shape: [34, 1], constant: true}
      - null
      - {dtype: float32, shape: [35], constant: true}
    output: reject
  - name: bias_shorter
    inputs:
      - {dtype: float32, shape: [2]}
      - {dtype: uint8, shape: [34, 2], constant: true}
      - {dtype: float32, shape: [34, 1], constant: true}
      - null
      - {dtype: float32, shape: [33], constant: true}
    output: reject
  - name: bias_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [2]}
      - {dtype: uint8, shape: [34, 2], constant: true}
      - {dtype: float32, shape: [34, 1], constant: true}
      - null
      - {dtype: float32, shape: [2, 34], constant: true}
    output: reject
  - name: zeros_longer
    attrs: {block_size: 64}
    inputs:
      - {dtype: float32, shape: [2]}
      - {dtype: uint8, shape: [7, 2], constant: true}
      - {dtype: float32, shape: [7, 1], constant: true}
      - {dtype: uint8, shape: [8, 1], constant: true}
    output: reject
  - name: zeros_shorter
    attrs: {block_size: 64}
    inputs:
      - {dtype: float32, shape: [2]}
      - {dtype: uint8, shape: [7, 2], constant: true}
      - {dtype: float32, shape: [7, 1], constant: true}
      - {dtype: uint8, shape: [6, 1], constant: true}
    output: reject
  - name: zeros_with_an_axis_more
    attrs: {block_size: 64}
    inputs:
      - {dtype: float32, shape: [2]}
      - {dtype: uint8, shape: [7, 2], constant: true}
      - {dtype: float32, shape: [7, 1], constant: true}
      - {dtype: uint8, shape: [2, 7, 1], constant: true}
    output: reject
  - name: zeros_with_an_axis_less
    attrs: {block_size: 64}
    inputs:
      - {dtype: float32, shape: [2]}
      - {dtype: uint8, shape: [7, 2], constant: true}
      - {dtype: float32, shape: [7, 1], constant: true}
      - {dtype: uint8, shape: [1], constant: true}
    output: reject
