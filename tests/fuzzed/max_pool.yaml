op: max_pool
cases:
  - name: plain_integers_under_relu6
    attrs: {kernel: 1, activation: relu6}
    inputs: [{dtype: int8, shape: [1, 1, 3, 1], data: [-4, 3, 9]}]
    output: {data: [0, 3, 6]}
  - name: six_is_beyond_int32
    attrs: {kernel: 1, activation: relu6}
    inputs: [{dtype: uint8, shape: [1, 1, 3, 1], scale: 1e-9, zero_point: 100, data: [50, 150, 250]}]
    output: {data: [100, 150, 250]}
