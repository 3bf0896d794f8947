# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: log
cases:
  - name: powers_of_two
    inputs: [{dtype: float32, shape: [3], data: [1, 2, 0.25]}]
    output: {data: [0, 0.69314718, -1.38629436]}
  - name: outside_the_domain
    inputs: [{dtype: float32, shape: [3], data: [0, -1, .inf]}]
    output: {data: [-.inf, .nan, .inf]}
  # x is -1, 0, 1/2, 1 and 10. In 32nds the last three give -22.2, 0 and 73.7.
  - name: zero_and_below_give_the_least_output
    inputs: [{dtype: int8, shape: [5], data: [1, 3, 4, 5, 23], scale: 0.5, zero_point: 3}]
    output: {data: [-128, -128, -12, 10, 84], scale: 0.03125, zero_point: 10}
