op: top_k
cases:
  - name: nan_comes_last
    attrs: {k: 3}
    inputs: [{dtype: float32, shape: [2, 4], data: [[.nan, 1, 3, .nan], [1, 2, 3, 4]]}]
    outputs: [{data: [[3, 1, .nan], [4, 3, 2]]}, {data: [[2, 1, 0], [3, 2, 1]]}]
  - name: subnormals_have_an_order
    inputs: [{dtype: float32, shape: [1, 3], data: [[-1e-45, 7e-40, -1]]}]
