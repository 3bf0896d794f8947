# An axis of length 1 beside a long one, where a kernel may share out its work in another way.
op: [arg_max, arg_min, axis_softmax]
matrix:
  shape: [[1, 65539], [65539, 1]]
  axis: [0, 1]
