op: strided_slice
cases:
  - name: axis_dropped_twice
    attrs: {begin: [1], end: [2], shrink_axes: [0, -1]}
    inputs: [{dtype: float32, shape: [2], data: [3, 5]}]
    output: {data: [5]}
