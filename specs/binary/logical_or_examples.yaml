# Outputs worked out from the definition. After: a fault that the reference and every kernel share.
op: logical_or
cases:
  - name: truth_table
    inputs:
      - {dtype: bool, shape: [2, 1], data: [false, true]}
      - {dtype: bool, shape: [2], data: [false, true]}
    output: {data: [false, true, true, true]}
