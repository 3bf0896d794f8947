# Means within 2^-30 of a half, found by search, where the multiplier over the count needs a shift of 31 or would need
# more. After: a limit on that shift that is off by one.
op: mean
cases:
  - name: shift_of_31
    attrs: {axes: [1]}
    values: max
    inputs: [{dtype: int16, shape: [1, 65537], scale: 0.1062}]
    output: {scale: 6959.711}
  - name: shift_limited_to_31
    attrs: {axes: [1]}
    values: max
    inputs: [{dtype: int16, shape: [1, 150000], scale: 0.1062}]
    output: {scale: 6959.711}
