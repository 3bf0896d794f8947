op: reduce_prod
cases:
  - name: product_of_one_factor
    attrs: {axes: [0]}
    inputs: [{dtype: int8, shape: [1, 2], data: [10, -20], scale: 1}]
    output: {data: [5, -10], scale: 2}
  - name: running_product_beyond_int32
    attrs: {axes: [0]}
    inputs: [{dtype: int16, shape: [3], data: [30000, 30000, 3], scale: 1}]
    output: {data: [32767]}
