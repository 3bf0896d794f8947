op: mean
cases:
  - name: long_row_of_the_least_value
    attrs: {axes: [0]}
    inputs: [{dtype: int8, shape: [8800], scale: 1}]
    values: min
    output: {data: [-128]}
