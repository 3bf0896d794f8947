# Multiples for another rank.
op: tile
cases:
  - name: too_few_multiples
    attrs: {multiples: [2]}
    inputs: [{dtype: float32, shape: [2, 3]}]
    output: reject
