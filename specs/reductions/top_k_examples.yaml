# Outputs worked out from the definition. After: an ascending order, and equal values in the wrong order.
op: top_k
cases:
  - name: equal_values_keep_their_order
    attrs: {k: 3}
    inputs: [{dtype: float32, shape: [2, 5], data: [[1, 7, 3, 7, 3], [-2, -2, -2, -2, -1]]}]
    outputs: [{data: [[7, 7, 3], [-1, -2, -2]]}, {data: [[1, 3, 2], [4, 0, 1]]}]
  - name: the_whole_row
    attrs: {k: 4}
    inputs: [{dtype: int8, shape: [4], data: [-128, 127, 0, -1], scale: 0.5, zero_point: 3}]
    outputs: [{data: [127, 0, -1, -128]}, {data: [1, 2, 3, 0]}]
  - name: infinities
    attrs: {k: 3}
    inputs: [{dtype: float32, shape: [4], data: [-.inf, 1, -.inf, .inf]}]
    outputs: [{data: [.inf, 1, -.inf]}, {data: [3, 1, 0]}]
  - name: nan_comes_last
    follow_profile: true
    attrs: {k: 4}
    inputs: [{dtype: float32, shape: [4], data: [.nan, 1, -.inf, 2]}]
    outputs: [{data: [2, 1, -.inf, .nan]}, {data: [3, 1, 2, 0]}]
