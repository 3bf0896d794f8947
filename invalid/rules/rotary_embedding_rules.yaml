# One small change to a valid case each. Written by `python -m tools.invalid`.
op: rotary_embedding
cases:
  - name: x_longer
    inputs:
      - {dtype: float32, shape: [4, 7, 2, 3]}
      - {dtype: float32, shape: [3, 2, 1]}
      - {dtype: float32, shape: [3, 2, 1]}
    output: reject
  - name: x_shorter
    inputs:
      - {dtype: float32, shape: [2, 7, 2, 3]}
      - {dtype: float32, shape: [3, 2, 1]}
      - {dtype: float32, shape: [3, 2, 1]}
    output: reject
  - name: x_without_axes
    inputs:
      - {dtype: float32, shape: []}
      - {dtype: float32, shape: [3, 2, 1]}
      - {dtype: float32, shape: [3, 2, 1]}
    output: reject
  - name: cosines_longer
    inputs:
      - {dtype: float32, shape: [3, 7, 2, 3]}
      - {dtype: float32, shape: [4, 2, 1]}
      - {dtype: float32, shape: [3, 2, 1]}
    output: reject
  - name: cosines_shorter
    inputs:
      - {dtype: float32, shape: [3, 7, 2, 3]}
      - {dtype: float32, shape: [2, 2, 1]}
      - {dtype: float32, shape: [3, 2, 1]}
    output: reject
  - name: cosines_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [3, 7, 2, 3]}
      - {dtype: float32, shape: [2, 3, 2, 1]}
      - {dtype: float32, shape: [3, 2, 1]}
    output: reject
  - name: cosines_with_an_axis_less
    inputs:
      - {dtype: float32, shape: [3, 7, 2, 3]}
      - {dtype: float32, shape: [2, 1]}
      - {dtype: float32, shape: [3, 2, 1]}
    output: reject
  - name: sines_longer
    inputs:
      - {dtype: float32, shape: [3, 7, 2, 3]}
      - {dtype: float32, shape: [3, 2, 1]}
      - {dtype: float32, shape: [4, 2, 1]}
    output: reject
  - name: sines_shorter
    inputs:
      - {dtype: float32, shape: [3, 7, 2, 3]}
      - {dtype: float32, shape: [3, 2, 1]}
      - {dtype: float32, shape: [2, 2, 1]}
    output: reject
  - name: sines_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [3, 7, 2, 3]}
      - {dtype: float32, shape: [3, 2, 1]}
      - {dtype: float32, shape: [2, 3, 2, 1]}
    output: reject
  - name: sines_with_an_axis_less
    inputs:
      - {dtype: float32, shape: [3, 7, 2, 3]}
      - {dtype: float32, shape: [3, 2, 1]}
      - {dtype: float32, shape: [2, 1]}
    output: reject
  - name: x_longer_2
    inputs:
      - {dtype: float32, shape: [5, 2, 2, 3]}
      - {dtype: float32, shape: [1, 1]}
      - {dtype: float32, shape: [1, 1]}
      - {dtype: int64, shape: [4, 2], data: [0, 0, 0, 0, 0, 0, 0, 0]}
    output: reject
  - name: x_shorter_2
    inputs:
      - {dtype: float32, shape: [3, 2, 2, 3]}
      - {dtype: float32, shape: [1, 1]}
      - {dtype: float32, shape: [1, 1]}
      - {dtype: int64, shape: [4, 2], data: [0, 0, 0, 0, 0, 0, 0, 0]}
    output: reject
  - name: positions_longer
    inputs:
      - {dtype: float32, shape: [4, 2, 2, 3]}
      - {dtype: float32, shape: [1, 1]}
      - {dtype: float32, shape: [1, 1]}
      - {dtype: int64, shape: [5, 2], data: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0]}
    output: reject
  - name: positions_shorter
    inputs:
      - {dtype: float32, shape: [4, 2, 2, 3]}
      - {dtype: float32, shape: [1, 1]}
      - {dtype: float32, shape: [1, 1]}
      - {dtype: int64, shape: [3, 2], data: [0, 0, 0, 0, 0, 0]}
    output: reject
  - name: positions_with_an_axis_more
    inputs:
      - {dtype: float32, shape: [4, 2, 2, 3]}
      - {dtype: float32, shape: [1, 1]}
      - {dtype: float32, shape: [1, 1]}
      - {dtype: int64, shape: [2, 4, 2], data: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]}
    output: reject
  - name: positions_with_an_axis_less
    inputs:
      - {dtype: float32, shape: [4, 2, 2, 3]}
      - {dtype: float32, shape: [1, 1]}
      - {dtype: float32, shape: [1, 1]}
      - {dtype: int64, shape: [2], data: [0, 0]}
    output: reject
  - name: positions_past_the_end
    inputs:
      - {dtype: float32, shape: [4, 2, 2, 3]}
      - {dtype: float32, shape: [1, 1]}
      - {dtype: float32, shape: [1, 1]}
      - {dtype: int64, shape: [4, 2], data: [0, 0, 0, 0, 0, 0, 0, 1]}
    output: reject
  - name: positions_too_negative
    inputs:
      - {dtype: float32, shape: [4, 2, 2, 3]}
      - {dtype: float32, shape: [1, 1]}
      - {dtype: float32, shape: [1, 1]}
      - {dtype: int64, shape: [4, 2], data: [0, 0, 0, 0, 0, 0, 0, -2]}
    output: reject
  - name: positions_far
    inputs:
      - {dtype: float32, shape: [4, 2, 2, 3]}
      - {dtype: float32, shape: [1, 1]}
      - {dtype: float32, shape: [1, 1]}
      - {dtype: int64, shape: [4, 2], data: [0, 0, 0, 0, 0, 0, 0, 1000000]}
    output: reject
