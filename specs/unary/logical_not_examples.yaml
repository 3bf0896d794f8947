# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: logical_not
cases:
  - name: both_values
    inputs: [{dtype: bool, shape: [2], data: [true, false]}]
    output: {data: [false, true]}
