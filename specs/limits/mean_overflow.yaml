# A sum past 32 bits, and a multiplier that shifts one past them. After: wrapping where the result should saturate.
op: mean
cases:
  - name: long_sum
    attrs: {axes: [1, 2]}
    values: max
    inputs: [{dtype: int16, shape: [1, 257, 257, 1], scale: 1}]
    output: {scale: 2}
  - name: large_multiplier
    attrs: {axes: [1]}
    inputs: [{dtype: int16, shape: [2, 2], data: [[20000, 20000], [-20000, -20000]], scale: 100000}]
    output: {scale: 1}
