# Minus infinity, as a mask leaves it: first along the axis, last, and everywhere but once.
op: axis_softmax
cases:
  - name: columns
    attrs: {axis: 0}
    inputs: [{dtype: float32, shape: [3, 3], data: [[-.inf, 0.5, -.inf], [1, -1, -3], [2, -.inf, -.inf]]}]
