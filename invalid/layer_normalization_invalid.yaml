# A gain of another shape.
op: [layer_normalization, rms_normalization]
cases:
  - name: gain_is_short
    inputs: [{dtype: float32, shape: [2, 3]}, {dtype: float32, shape: [2]}]
    output: reject
  - name: gain_is_long
    inputs: [{dtype: float32, shape: [2, 3]}, {dtype: float32, shape: [4]}]
    output: reject
  - name: axis_is_the_rank
    attrs: {axis: 2}
    inputs: [{dtype: float32, shape: [2, 3]}, {dtype: float32, shape: [3]}]
    output: reject
