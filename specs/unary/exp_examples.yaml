# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: exp
cases:
  - name: whole_numbers
    inputs: [{dtype: float32, shape: [3], data: [0, 1, -2]}]
    output: {data: [1, 2.718281828, 0.135335283]}
  - name: beyond_float32
    inputs: [{dtype: float32, shape: [3], data: [-.inf, -200, 89]}]
    output: {data: [0, 0, .inf]}
  # x is -1, 0, 1 and 3. In 16ths the results are 5.9, 16, 43.49 and 321.
  - name: quantized
    inputs: [{dtype: int8, shape: [4], data: [1, 3, 5, 9], scale: 0.5, zero_point: 3}]
    output: {data: [-122, -112, -85, 127], scale: 0.0625, zero_point: -128}
