# Outputs worked out from the definition. After: e^x that overflows, and the logarithm of a share that underflowed.
op: log_softmax
cases:
  - name: equal_values  # -ln 2
    inputs: [{dtype: float32, shape: [2, 2], data: [[0, 0], [1000, 1000]]}]
    output: {data: [[-0.69314718, -0.69314718], [-0.69314718, -0.69314718]]}
  - name: far_below_the_maximum
    inputs: [{dtype: float32, shape: [2], data: [-200, 3]}]
    output: {data: [-203, 0]}
  - name: int8  # in 16ths: -ln 2 is -11.09; ln(1 + 1/e) is 5.01, so -5.01 and -21.01; -20 is beyond the range
    inputs: [{dtype: int8, shape: [3, 2], data: [[5, 5], [10, 0], [100, -100]], scale: 0.1, zero_point: 3}]
    output: {data: [[116, 116], [122, 106], [127, -128]]}
  - name: uint8  # the sum is 3 + 1/e, whose logarithm is 19.43 in 16ths
    inputs: [{dtype: uint8, shape: [4], data: [200, 200, 190, 200], scale: 0.1}]
    output: {data: [236, 236, 220, 236]}
