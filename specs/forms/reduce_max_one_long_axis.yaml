# An axis of length 1 beside a long one, where a kernel may share out its work in another way.
op: [reduce_max, sum]
matrix:
  shape: [[1, 65539], [65539, 1]]
  axes: [[0], [1]]
