# Mirrored padding that is longer than its axis allows, and amounts for another rank.
op: pad
cases:
  - name: reflect_just_too_long_before
    attrs: {mode: reflect, pads: [[0, 0], [3, 0]]}
    inputs: [{dtype: float32, shape: [2, 3]}]
    output: reject
  - name: reflect_just_too_long_after
    attrs: {mode: reflect, pads: [[0, 0], [0, 3]]}
    inputs: [{dtype: float32, shape: [2, 3]}]
    output: reject
  - name: reflect_far_too_long_before
    attrs: {mode: reflect, pads: [[0, 0], [7, 0]]}
    inputs: [{dtype: float32, shape: [2, 3]}]
    output: reject
  - name: reflect_far_too_long_after
    attrs: {mode: reflect, pads: [[0, 0], [0, 7]]}
    inputs: [{dtype: float32, shape: [2, 3]}]
    output: reject
  - name: symmetric_just_too_long_before
    attrs: {mode: symmetric, pads: [[0, 0], [4, 0]]}
    inputs: [{dtype: float32, shape: [2, 3]}]
    output: reject
  - name: symmetric_just_too_long_after
    attrs: {mode: symmetric, pads: [[0, 0], [0, 4]]}
    inputs: [{dtype: float32, shape: [2, 3]}]
    output: reject
  - name: symmetric_far_too_long_before
    attrs: {mode: symmetric, pads: [[0, 0], [8, 0]]}
    inputs: [{dtype: float32, shape: [2, 3]}]
    output: reject
  - name: symmetric_far_too_long_after
    attrs: {mode: symmetric, pads: [[0, 0], [0, 8]]}
    inputs: [{dtype: float32, shape: [2, 3]}]
    output: reject
  - name: reflect_of_one_element
    attrs: {mode: reflect, pads: [[1, 1]]}
    inputs: [{dtype: float32, shape: [1]}]
    output: reject
  - name: reflect_of_an_image
    attrs: {mode: reflect, pads: [[0, 0], [4, 4], [4, 4], [0, 0]]}
    inputs: [{dtype: float32, shape: [1, 4, 4, 4]}]
    output: reject
  - name: too_few_pairs
    attrs: {pads: [[1, 1]]}
    inputs: [{dtype: float32, shape: [2, 3]}]
    output: reject
